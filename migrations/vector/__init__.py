"""The history of the vector dialect."""

from irupgrade.chain import Exemption, Step

from .combining_kind import float_extrema, multi_reduction_accumulator, reduction_dims_once, reduction_kind
from .contract import contract_masks, iterator_types, signless_contract
from .contract_kinds import contract_kinds
from .dense_arrays import (
    mask_sizes_array,
    permutation_array,
    position_array,
    reduction_dims_array,
    shuffle_mask_array,
    static_position,
    transpose_permutation,
)
from .elements import element_ops, extract_exact_type, scalars_for_0d, splat
from .integer_fma import integer_fma
from .mask_region import maskable_ops, masked_results
from .memory_rank import memory_rank
from .moved_ops import matrix_intrinsics, warp_to_gpu
from .removed_ops import distribution_maps, reshape
from .scalable import SCALABLE_CHECKS
from .spellings import SPELLINGS
from .strided_memory import (
    compressed_mask,
    masked_strides_not_negative,
    masked_unit_stride,
    strides_not_negative,
    tensor_alignment,
)
from .transfers import mask_in_memory_order, required_in_bounds, square_mask_in_memory_order

STEPS: list[Step] = [
    reduction_kind,
    multi_reduction_accumulator,
    contract_kinds,
    iterator_types,
    integer_fma,
    distribution_maps,
    mask_in_memory_order,
    square_mask_in_memory_order,
    contract_masks,
    signless_contract,
    position_array,
    static_position,
    transpose_permutation,
    permutation_array,
    float_extrema,
    required_in_bounds,
    mask_sizes_array,
    reduction_dims_array,
    shuffle_mask_array,
    reshape,
    warp_to_gpu,
    maskable_ops,
    masked_results,
    scalars_for_0d,
    memory_rank,
    element_ops,
    splat,
    matrix_intrinsics,
    *SCALABLE_CHECKS,
    extract_exact_type,
    reduction_dims_once,
    tensor_alignment,
    compressed_mask,
    strides_not_negative,
    masked_strides_not_negative,
    masked_unit_stride,
    *SPELLINGS,
]

_ONE_ACCUMULATOR = "The verifier never allowed more than one accumulator."

EXEMPTIONS: list[Exemption] = [
    Exemption(release=15, subjects=("vector.reduction",), fields=("acc",), reason=_ONE_ACCUMULATOR),
    Exemption(
        release=16,
        subjects=("vector.*",),
        fields=("kind",),
        reason="`#vector.kind` moves from C++ to TableGen, and is spelled as before.",
    ),
    Exemption(
        release=17,
        subjects=("vector.print",),
        fields=("source",),
        reason="Nothing but numbers and vectors of them could ever be printed.",
    ),
    Exemption(release=18, subjects=("vector.outerproduct",), fields=("acc",), reason=_ONE_ACCUMULATOR),
    Exemption(
        release=20,
        subjects=("vector.scalable.extract", "vector.scalable.insert"),
        fields=("source", "dest", "res"),
        reason="The same constraint, a scalable vector, is worded differently.",
    ),
    Exemption(
        release=21,
        subjects=("vector.gather",),
        fields=("base",),
        reason="The verifier already demanded a memref or a tensor.",
    ),
    Exemption(
        release=22,
        subjects=("vector.gather", "vector.scatter"),
        fields=("index_vec", "indices", "offsets"),
        reason="The operands `indices` and `index_vec` are renamed `offsets` and `indices`, and keep their places.",
    ),
]
