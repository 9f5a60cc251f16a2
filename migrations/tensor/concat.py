"""`concat`, as the slices that it inserts into an empty tensor."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter, expansion

from ..builtin.reshapes import index_constant, ranked_shape, size_of
from ..builtin.slices import as_insert_slice


@expansion(
    "tensor.concat-to-slices",
    release=18,
    reason="`concat` becomes an `insert_slice` for each operand.",
    ops=["tensor.concat"],
    example='%0 = "tensor.concat"(%a, %b) <{dim = 0 : i64}> : (tensor<?x2xf32>, tensor<3x?xf32>) -> tensor<?x?xf32>',
)
def concat(op: ir.Op, rewriter: StepRewriter) -> None:
    axis, shape, builder = op.attribute("dim", ir.IntegerAttr).value, ranked_shape(op.result), rewriter.before(op)
    starts: list[int | ir.Value] = [0]
    for part in op.operands if shape[axis] == ir.DYNAMIC else op.operands[:-1]:
        starts.append(_end(builder, starts[-1], part, axis))
    sizes = [
        _as_value(builder, starts[-1]) if at == axis else size_of(builder, op.operands[0], at)
        for at, size in enumerate(shape)
        if size == ir.DYNAMIC
    ]
    whole = builder.value("tensor.empty", sizes, op.result.type)
    for part, start in zip(op.operands, starts, strict=False):
        insert = builder.op("tensor.insert_slice", [part, whole], [whole.type])
        as_insert_slice(insert, rewriter, [start if at == axis else 0 for at in range(len(shape))])
        whole = insert.result
    insert.attributes |= {name: value for name, value in op.attributes.items() if name != "dim"}
    rewriter.replace(op, [whole])


def _end(builder: ir.Builder, start: int | ir.Value, part: ir.Value, axis: int) -> int | ir.Value:
    size = ranked_shape(part)[axis]
    if isinstance(start, int) and size != ir.DYNAMIC:
        return start + size
    extent = size_of(builder, part, axis)
    return extent if start == 0 else builder.value("arith.addi", [_as_value(builder, start), extent], ir.INDEX)


def _as_value(builder: ir.Builder, index: int | ir.Value) -> ir.Value:
    return index_constant(builder, index) if isinstance(index, int) else index
