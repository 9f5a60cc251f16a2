"""The history of the tensor dialect."""

from irupgrade.chain import Exemption, Step

from .coordinates import coordinate_count
from .ranks import dim_of_rank_zero, ranked_element_access
from .shapes import output_shape, output_shape_as_dynamic, pad_arrays, pad_not_negative, slice_arrays
from .slices import slice_in_bounds, slice_negative_offsets
from .tiles import tiles_as_static_as_the_type

STEPS: list[Step] = [
    slice_arrays,
    pad_arrays,
    ranked_element_access,
    dim_of_rank_zero,
    slice_negative_offsets,
    output_shape,
    coordinate_count,
    tiles_as_static_as_the_type,
    slice_in_bounds,
    output_shape_as_dynamic,
    pad_not_negative,
]

EXEMPTIONS = [
    Exemption(
        release=17,
        subjects=("tensor.collapse_shape", "tensor.expand_shape", "tensor.pad"),
        fields=("src", "source", "result"),
        reason="Their verifiers have always needed ranked tensors. TableGen now says so.",
    ),
    Exemption(
        release=23,
        subjects=("tensor.collapse_shape", "tensor.expand_shape"),
        fields=("src", "result"),
        reason="Their verifiers never stopped needing ranked tensors. TableGen says so again.",
    ),
    Exemption(
        release=20,
        subjects=("tensor.bitcast",),
        fields=("source", "dest"),
        reason="Only integers and floats have the bit width that its verifier has always compared.",
    ),
]
