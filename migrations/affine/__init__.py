"""The history of the affine dialect."""

from irupgrade.chain import Exemption, Step

from .apply_symbols import apply_symbols
from .carried_indices import carried_indices
from .declared_attributes import for_bound_maps, required_map
from .empty_maps import empty_bound, empty_extremum
from .loop_step import positive_step
from .missing_else import missing_else
from .parallel_reductions import renumber_reductions
from .reduction_types import reduction_types
from .static_basis import static_basis

STEPS: list[Step] = [
    missing_else,
    for_bound_maps,
    required_map,
    static_basis,
    renumber_reductions,
    reduction_types,
    empty_extremum,
    empty_bound,
    carried_indices,
    apply_symbols,
    positive_step,
]

EXEMPTIONS: list[Exemption] = [
    Exemption(
        release=18,
        subjects=("affine.parallel",),
        fields=("reductions",),
        reason="`maxf` and `minf` are renamed `maximumf` and `minimumf`, and are stored as the same integers.",
    ),
    Exemption(
        release=20,
        subjects=("affine.if",),
        fields=("condition",),
        reason="It was always required, and is now declared in TableGen.",
    ),
    Exemption(
        release=23,
        subjects=("affine.dma_start", "affine.dma_wait"),
        fields=("dst_map", "src_map", "tag_map"),
        reason="They were always required, and are now declared in TableGen.",
    ),
]
