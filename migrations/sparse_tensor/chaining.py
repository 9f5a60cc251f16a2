"""An op that changed a tensor in place gets a result, and all that comes after it must use that instead."""

from collections.abc import Iterator

from irupgrade import ir
from irupgrade.chain import Blocked

_REMEDY = "Upgrade the program from before sparsification, or pass the tensor from one insertion to the next by hand."


def check_can_chain(op: ir.Op, tensor: ir.Value) -> None:
    while not _is_beside(op, tensor):
        if op.parent_op is None or op.parent_op.name != "scf.for":
            raise Blocked("it changes a tensor in place, under other control flow than `scf.for`", _REMEDY)
        op = op.parent_op
    if not any(each.name in ("sparse_tensor.load", "scf.yield") and tensor in each.operands for each in _after(op)):
        raise Blocked("it changes a tensor in place, and no `sparse_tensor.load` of it follows in the block", _REMEDY)


def chain_result(op: ir.Op, tensor: ir.Value) -> None:
    """Give `op` the changed tensor as its last result. Each loop around it comes to carry the tensor."""
    op.results.append(ir.Value(tensor.type, op))
    for later in _after(op):
        _replace_within(later, tensor, op.results[-1])
    if (loop := op.parent_op) and not _is_beside(op, tensor):
        body = loop.regions[0].entry
        carried = body.add_argument(tensor.type, loop.location)
        for each in body.ops:
            _replace_within(each, tensor, carried)
        body.terminator.operands.append(op.results[-1])
        loop.operands.append(tensor)
        chain_result(loop, tensor)


def _is_beside(op: ir.Op, tensor: ir.Value) -> bool:
    return op.parent is (tensor.defining_op.parent if tensor.defining_op else tensor.owner)


def _after(op: ir.Op) -> Iterator[ir.Op]:
    while op.next:
        op = op.next
        yield op


def _replace_within(op: ir.Op, old: ir.Value, new: ir.Value) -> None:
    for each in op.walk():
        each.operands = [new if operand is old else operand for operand in each.operands]
