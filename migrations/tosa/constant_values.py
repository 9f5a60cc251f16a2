"""Reading the constants that operands hold, and erasing those that are then of no use."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter

from .tensors import constant_integers, element_of

_KEEPING_ELEMENTS = ("tosa.identity", "tosa.reshape", "tensor.cast", "tensor.collapse_shape", "tensor.expand_shape")


def elements_of(value: ir.Value, module: ir.Module) -> list[float] | list[int] | None:
    """Of a constant, or of what only rearranges or converts one."""
    op = value.defining_op
    if op is None:
        return None
    if op.name in _KEEPING_ELEMENTS:
        return elements_of(op.operands[0], module)
    if op.name == "tosa.cast":
        source, result = element_of(op.operands[0]), element_of(value)
        is_of_integers = all((ir.integer_width(each) or 0) > 1 for each in (source, result))
        numbers = elements_of(op.operands[0], module) if is_of_integers else None
        return numbers and [ir.wrap_integer(int(each), result) for each in numbers]
    if not is_constant(value):
        return None
    integers = constant_integers(value, module)
    return ir.floats_of(op.attributes.get("values", op.attributes.get("value"))) if integers is None else integers


def only_makes_constants(op: ir.Op) -> bool:
    return op.name in (*_KEEPING_ELEMENTS, "tosa.cast") or (len(op.results) == 1 and is_constant(op.result))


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


def required_integers(value: ir.Value, name: str, rewriter: StepRewriter) -> list[int]:
    """Of an operand that was an attribute before the running step."""
    numbers = elements_of(value, rewriter.module)
    if numbers is None:
        raise Blocked(
            f"its {name} is not a known constant, and must be one before {rewriter.changed_in}",
            "Make it a constant, for example by inlining and folding with the release that wrote it.",
        )
    return [int(each) for each in numbers]


def drop_operands(op: ir.Op, start: int, stop: int, rewriter: StepRewriter) -> None:
    """The constants behind them go too, if nothing else uses them."""
    dropped = op.operands[start:stop]
    del op.operands[start:stop]
    for value in dropped:
        if is_constant(value) and value.defining_op:
            rewriter.erase_if_unused(value.defining_op)
        else:
            erase_abandoned([value], rewriter, only_makes_constants)
