"""The history of the affine dialect."""

from irupgrade.chain import Exemption, Step

from .declared_attributes import for_bound_maps, required_map
from .parallel_reductions import renumber_reductions
from .static_basis import static_basis

STEPS: list[Step] = [for_bound_maps, required_map, static_basis, renumber_reductions]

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
]
