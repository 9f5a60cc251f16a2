"""`pack` and `unpack`, while they were in this dialect."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from ..builtin.reshapes import index_constant, ranked_shape


@step(
    "tensor.tiles-as-static-as-the-type",
    release=20,
    landed=("2024-07-23", "2024-11-04"),
    reason="A tile size of `pack` or `unpack` must be static exactly where the packed type's dimension is.",
    ops=["tensor.pack", "tensor.unpack"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "tensor.unpack"(%t, %init) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 8>}>
            : (tensor<2x?xf32>, tensor<16xf32>) -> tensor<16xf32>
    """,
)
def tiles_as_static_as_the_type(op: ir.Op, rewriter: StepRewriter) -> None:
    tiles = op.integers("static_inner_tiles")
    packed = ranked_shape(op.operands[1 if op.name == "tensor.pack" else 0])
    sizes = packed[len(packed) - len(tiles) :]
    if list(sizes) == tiles:
        return
    if any(ir.DYNAMIC not in pair and pair[0] != pair[1] for pair in zip(tiles, sizes, strict=True)):
        raise Blocked("a tile size contradicts the packed type", "Correct one of the two.")
    first_tile = len(op.operands) - tiles.count(ir.DYNAMIC)
    others, old_operands = op.operands[:first_tile], op.operands[first_tile:]
    operands = []
    for tile, size in zip(tiles, sizes, strict=True):
        operand = old_operands.pop(0) if tile == ir.DYNAMIC else None
        if size == ir.DYNAMIC:
            operands.append(operand or index_constant(rewriter.before(op), tile))
    op.attributes["static_inner_tiles"] = ir.i64_array(sizes)
    if op.name == "tensor.pack":
        rewriter.set_segments(op, [*rewriter.segments(op)[:-1], operands])
    else:
        op.operands = [*others, *operands]
