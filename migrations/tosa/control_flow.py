"""The regions of `cond_if` and `while_loop` come to be checked against their operands and results."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from .emitter import Emitter
from .tensors import element_of, shape_of, shapes_agree


def _fits(value: ir.Value, expected: ir.Value) -> bool:
    return element_of(value) == element_of(expected) and shapes_agree(shape_of(value), shape_of(expected))


def _mismatch(what: str) -> Blocked:
    return Blocked(f"{what}, which is now an error", "Older releases did not check this. Correct the types.")


def _match_arguments(block: ir.Block, inputs: Sequence[ir.Value], op: ir.Op) -> None:
    """A region that takes its values from outside could leave its arguments out."""
    if len(block.arguments) > len(inputs) or not all(map(_fits, block.arguments, inputs)):
        raise _mismatch("the arguments of a region are not the op's inputs")
    for value in inputs[len(block.arguments) :]:
        block.add_argument(value.type, op.location)


def _match_yield(block: ir.Block, expected: Sequence[ir.Value], rewriter: StepRewriter) -> None:
    terminator = block.terminator
    if terminator.name != "tosa.yield":
        return
    if len(terminator.operands) != len(expected):
        raise _mismatch("a region yields too many or too few values")
    for index, (value, wanted) in enumerate(zip(terminator.operands, expected, strict=True)):
        if _fits(value, wanted):
            continue
        if element_of(value) != element_of(wanted) or not _holds_one(value) or not _holds_one(wanted):
            raise _mismatch("a region yields a value of another type than the op's")
        terminator.operands[index] = Emitter.before(terminator, rewriter).reshape(value, shape_of(wanted) or ())


def _holds_one(value: ir.Value) -> bool:
    return set(shape_of(value) or ()) <= {1}


def _check_condition(conditions: Sequence[ir.Value]) -> None:
    is_flag = len(conditions) == 1 and element_of(conditions[0]) == ir.I1
    if not is_flag or (conditions[0].shaped_type.is_static and not _holds_one(conditions[0])):
        raise _mismatch("its condition is not a single boolean")


@step(
    "tosa.region-signatures",
    release=21,
    upstream="136194",
    landed=("2025-04-23", "2025-06-06"),
    reason="The regions of `cond_if` and `while_loop` must take the op's inputs and yield its result types.",
    ops=["tosa.cond_if", "tosa.while_loop"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "tosa.cond_if"(%condition, %x) ({
          "tosa.yield"(%x) : (tensor<f32>) -> ()
        }, {
          %1 = "tosa.abs"(%x) : (tensor<f32>) -> tensor<f32>
          "tosa.yield"(%1) : (tensor<f32>) -> ()
        }) : (tensor<i1>, tensor<f32>) -> tensor<f32>
    """,
)
def region_signatures(op: ir.Op, rewriter: StepRewriter) -> None:
    first, second = (region.entry for region in op.regions)
    if op.name == "tosa.cond_if":
        _check_condition(op.operands[:1])
        for block in (first, second):
            _match_arguments(block, op.operands[1:], op)
            _match_yield(block, op.results, rewriter)
        return
    if len(op.results) != len(op.operands) or not all(map(_fits, op.results, op.operands)):
        raise _mismatch("its results are not of the types of its inputs")
    _check_condition(first.terminator.operands)
    for block in (first, second):
        _match_arguments(block, op.operands, op)
    _match_yield(second, op.operands, rewriter)
