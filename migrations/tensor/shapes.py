"""How ops state their offsets, sizes, strides and pads."""

from irupgrade.chain import OnOps, Step

from ..builtin.index_lists import SLICE_LISTS, index_lists_to_arrays
from ..builtin.reshapes import add_output_shape

SLICES = ("tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")

slice_arrays = Step(
    id="tensor.slice-arrays",
    release=16,
    reason="Static offsets, sizes and strides are dense arrays, and a dynamic size is no longer marked by -1.",
    action=index_lists_to_arrays(SLICES, SLICE_LISTS),
    example="""
        %0 = "tensor.extract_slice"(%t, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
            static_offsets = [7], static_sizes = [-1], static_strides = [-1]} : (tensor<8xf32>, index) -> tensor<?xf32>
    """,
)

pad_arrays = Step(
    id="tensor.pad-arrays",
    release=16,
    reason="Static pads are dense arrays, and a dynamic pad is no longer marked by -1.",
    action=index_lists_to_arrays(["tensor.pad"], ["static_low", "static_high"]),
    example="""
        %0 = "tensor.pad"(%t, %n) ({
        ^bb0(%i: index):
          "tensor.yield"(%zero) : (f32) -> ()
        }) {operand_segment_sizes = dense<[1, 1, 0]> : vector<3xi32>, static_low = [-1], static_high = [2]}
            : (tensor<8xf32>, index) -> tensor<?xf32>
    """,
)

output_shape = Step(
    id="tensor.expand-shape-output-shape",
    release=19,
    upstream="90040",
    reason="`expand_shape` takes the sizes of its result.",
    action=OnOps(("tensor.expand_shape",), add_output_shape),
    covers=("static_output_shape",),
    example='%0 = "tensor.expand_shape"(%t) <{reassociation = [[0, 1]]}> : (tensor<?xf32>) -> tensor<?x4xf32>',
)
