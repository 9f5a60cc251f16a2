"""The tensors of an elementwise op must agree in more than being compatible. `tensor.cast` makes up the difference."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

_CASTS = [
    f"arith.{name}"
    for name in (
        *("bitcast", "extf", "extsi", "extui", "fptosi", "fptoui", "index_cast", "index_castui"),
        *("sitofp", "truncf", "trunci", "uitofp"),
    )
]


def _cast_result(op: ir.Op, rewriter: StepRewriter, computed: ir.Type) -> None:
    stated = op.result.type
    if computed != stated:
        rewriter.wrap_result(op, computed, lambda builder, value: builder.value("tensor.cast", [value], stated))


@step(
    "arith.same-encoding",
    release=17,
    reason="A cast, a comparison and a `select` keep the encoding of their tensors.",
    ops=[*_CASTS, "arith.cmpf", "arith.cmpi", "arith.select"],
    back=NOTHING_TO_UNDO,
    example='%0 = "arith.sitofp"(%x) : (tensor<4xi32, "packed">) -> tensor<4xf32>',
)
def same_encoding(op: ir.Op, rewriter: StepRewriter) -> None:
    first, result = op.operands[0].type, op.result.type
    if not isinstance(first, ir.TensorType) or not isinstance(result, ir.TensorType):
        return
    if first.encoding == result.encoding:
        return
    if op.name == "arith.select":
        condition = replace(result, element=first.element)
        op.operands[0] = rewriter.before(op).value("tensor.cast", op.operands[:1], condition)
    else:
        _cast_result(op, rewriter, replace(first, element=result.element))


@step(
    "arith.same-dimensions",
    release=19,
    landed=("2024-01-23", "2024-06-21"),
    reason="A cast keeps the dimensions of its tensor, the dynamic ones included.",
    ops=_CASTS,
    back=NOTHING_TO_UNDO,
    example='%0 = "arith.extf"(%x) : (tensor<?xf32>) -> tensor<4xf64>',
)
def same_dimensions(op: ir.Op, rewriter: StepRewriter) -> None:
    source, result = op.operands[0].type, op.result.type
    if isinstance(source, ir.TensorType) and isinstance(result, ir.TensorType):
        _cast_result(op, rewriter, replace(source, element=result.element))
