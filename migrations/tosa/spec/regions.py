"""In the specification, a branch or a loop's body is a graph of its own, which sees only its inputs."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter

from ..constant_values import is_constant
from .editing import Builder

CONTROL_FLOW = ("tosa.cond_if", "tosa.while_loop")


def _within(block: ir.Block) -> list[ir.Op]:
    return [inner for op in block.ops for inner in op.walk()]


def _captured(block: ir.Block) -> list[ir.Value]:
    ops = _within(block)
    owners: set[object] = {block, *ops, *(inner for op in ops for region in op.regions for inner in region.blocks)}
    return list(dict.fromkeys(value for op in ops for value in op.operands if value.owner not in owners))


def _pass_in(op: ir.Op, value: ir.Value) -> int:
    """The position of the regions' argument for a value. A loop carries it around unchanged."""
    blocks = [region.entry for region in op.regions]
    if op.name == "tosa.cond_if" and value in op.operands[1:]:
        position = op.operands.index(value, 1) - 1
        if all(block.arguments[position].type == value.type for block in blocks):
            return position
    if not isinstance(value.type, ir.TensorType):
        raise Blocked("a region uses a value from outside that is no tensor", "Compute it within the region.")
    op.operands.append(value)
    arguments = [block.add_argument(value.type, op.location) for block in blocks]
    if op.name == "tosa.while_loop":
        op.results.append(ir.Value(value.type, op))
        blocks[1].terminator.operands.append(arguments[1])
    return len(blocks[0].arguments) - 1


def _isolate(op: ir.Op, rewriter: StepRewriter) -> None:
    positions: dict[ir.Value, int] = {}
    for block in (region.entry for region in op.regions):
        if op.name == "tosa.cond_if" and not block.arguments:  # until LLVM 21 it need not name its inputs
            for operand in op.operands[1:]:
                block.add_argument(operand.type, op.location)
    for block in (region.entry for region in op.regions):
        inside = {}
        for value in _captured(block):
            if (constant := value.defining_op) and is_constant(value):
                inside[value] = Builder(rewriter.at_start(block, constant), rewriter).copy(constant, [], value.type)
                rewriter.erase_if_unused(constant)
            else:
                if value not in positions:
                    positions[value] = _pass_in(op, value)
                inside[value] = block.arguments[positions[value]]
        for user in _within(block) if inside else ():
            user.operands = [inside.get(each, each) for each in user.operands]


def _isolate_all(op: ir.Op, rewriter: StepRewriter) -> None:
    """Innermost first, so that what an inner op takes in is captured in its turn."""
    for each in reversed([inner for inner in op.walk() if inner.name in CONTROL_FLOW]):
        _isolate(each, rewriter)


isolated_regions = Step(
    id="tosa.isolated-regions",
    reason="The regions of `cond_if` and `while_loop` take what they use as arguments, and have their own constants.",
    action=OnOps(CONTROL_FLOW, _isolate_all),
    example="""
        %0 = "tosa.cond_if"(%condition) ({
          "tosa.yield"(%x) : (tensor<f32>) -> ()
        }, {
          "tosa.yield"(%y) : (tensor<f32>) -> ()
        }) : (tensor<i1>) -> tensor<f32>
    """,
)
