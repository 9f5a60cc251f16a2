"""How views state their offsets, sizes and strides."""

from irupgrade.chain import OnOps, Step

from ..builtin.index_lists import SLICE_LISTS, index_lists_to_arrays
from ..builtin.reshapes import add_output_shape

index_arrays = Step(
    id="memref.index-arrays",
    release=16,
    reason="Static offsets, sizes and strides are dense arrays, and a dynamic size is no longer marked by -1.",
    action=index_lists_to_arrays(["memref.subview", "memref.reinterpret_cast"], SLICE_LISTS),
    example="""
        %0 = "memref.reinterpret_cast"(%m, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
            static_offsets = [0], static_sizes = [-1], static_strides = [1]} : (memref<8xf32>, index) -> memref<?xf32>
    """,
)

output_shape = Step(
    id="memref.expand-shape-output-shape",
    release=19,
    upstream="90040",
    reason="`expand_shape` takes the sizes of its result.",
    action=OnOps(("memref.expand_shape",), add_output_shape),
    covers=("static_output_shape",),
    example='%0 = "memref.expand_shape"(%m) <{reassociation = [[0, 1]]}> : (memref<?xf32>) -> memref<?x4xf32>',
)
