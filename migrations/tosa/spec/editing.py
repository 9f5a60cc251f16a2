"""What the steps of this folder share for changing ops."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from irupgrade import ir
from irupgrade.chain import StepRewriter

from ..emitter import FIRST_TOSA_1, Emitter
from ..tensors import element_of, shape_of, with_element


class Builder(Emitter):
    """Creates ops as TOSA 1.0 has them."""

    def __init__(self, builder: ir.Builder, rewriter: StepRewriter) -> None:
        super().__init__(builder, rewriter, FIRST_TOSA_1)

    def scalar(self, number: float, element: ir.Type, like: ir.Value) -> ir.Value:
        """A constant that broadcasts to the shape of `like`."""
        return self.const([number], element, (1,) * len(shape_of(like) or ()))

    def elementwise(self, name: str, operands: Sequence[ir.Value], element: ir.Type | None = None) -> ir.Value:
        return self.builder.value(name, operands, with_element(operands[0], element or element_of(operands[0])))

    def copy(self, op: ir.Op, operands: Iterable[ir.Value], type: ir.Type) -> ir.Value:
        return self.builder.op(op.name, operands, [type], op.attributes).result


def become(op: ir.Op, name: str, operands: Iterable[ir.Value], rewriter: StepRewriter, *dropped: str) -> None:
    """Changing the op keeps its result, its location and its discardable attributes."""
    rewriter.rename(op, name)
    op.operands = list(operands)
    for attribute in dropped:
        op.attributes.pop(attribute, None)


def compute_in(op: ir.Op, element: ir.Type, rewriter: StepRewriter) -> None:
    """Give the result this element type, and cast it back for its users."""
    old = element_of(op.result)
    if old != element:
        type = with_element(op.result, element)
        rewriter.wrap_result(op, type, lambda builder, value: Builder(builder, rewriter).cast(value, old))


def erase_abandoned(values: Iterable[ir.Value], rewriter: StepRewriter, may_go: Callable[[ir.Op], bool]) -> None:
    """Erase the ops that computed these values for nothing else, and so on up. No new op may use one that `may_go`."""
    pending = list(values)
    while pending:
        value = pending.pop()
        op = value.defining_op
        if op is None or not rewriter.holds(op) or not may_go(op):
            continue
        if not any(rewriter.holds(user) and value in user.operands for user in rewriter.users(value)):
            rewriter.erase(op)
            pending += op.operands


def is_constant(value: ir.Value) -> bool:
    op = value.defining_op
    return op is not None and op.name in ("tosa.const", "tosa.const_shape", "arith.constant")
