"""The history of the memref dialect."""

from irupgrade.chain import Exemption, Step

from .accesses import dim_of_rank_zero, renumber_atomic_kinds, tensor_store
from .alignment import alignment_power_of_two, assume_alignment_result
from .reinterpret_casts import (
    reinterpret_cast_dynamic_entries,
    reinterpret_cast_negative_entries,
    reinterpret_cast_static_entries,
)
from .reshapes import expand_shape_empty_strides, reshape_layouts, reshape_same_rank, reshape_strided_layouts
from .shapes import index_arrays, output_shape, output_shape_as_dynamic, reshape_to_unranked
from .spellings import SPELLINGS
from .subviews import subview_in_bounds, subview_negative_offsets, subview_offset, subview_strides, subview_zero_strides
from .transposes import transpose_strided_layout, transpose_strides

STEPS: list[Step] = [
    reshape_layouts,
    index_arrays,
    reshape_same_rank,
    reshape_strided_layouts,
    transpose_strides,
    transpose_strided_layout,
    dim_of_rank_zero,
    tensor_store,
    subview_negative_offsets,
    reinterpret_cast_negative_entries,
    subview_zero_strides,
    subview_offset,
    subview_strides,
    output_shape,
    expand_shape_empty_strides,
    reinterpret_cast_dynamic_entries,
    subview_in_bounds,
    assume_alignment_result,
    alignment_power_of_two,
    renumber_atomic_kinds,
    output_shape_as_dynamic,
    reinterpret_cast_static_entries,
    reshape_to_unranked,
    *SPELLINGS,
]

EXEMPTIONS = [
    Exemption(
        release=18,
        subjects=("memref.atomic_rmw",),
        fields=("kind",),
        reason="`maxf` and `minf` are renamed `maximumf` and `minimumf`, and are stored as the same integers.",
    ),
]
