"""What the steps of this folder share for changing ops."""

from __future__ import annotations

from collections.abc import Iterable

from irupgrade import ir
from irupgrade.chain import StepRewriter

from ..emitter import FIRST_TOSA_1, Emitter
from ..tensors import element_of, with_element


class Builder(Emitter):
    """Creates ops as TOSA 1.0 has them."""

    def __init__(self, builder: ir.Builder, rewriter: StepRewriter) -> None:
        super().__init__(builder, rewriter, FIRST_TOSA_1)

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
