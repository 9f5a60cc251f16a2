"""The regions of `iterate` and `unary`."""

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, refuse, step

from .examples import CSR_18


def _is_iterator(value: ir.Value) -> bool:
    return isinstance(value.type, ir.DialectType) and value.type.mnemonic == "iterator"


def _iterator_first(op: ir.Op, rewriter: StepRewriter) -> None:
    body, carried = op.regions[0].entry, len(op.results)
    *others, last = body.arguments
    if _is_iterator(last):
        body.arguments = [last, *others[carried:], *others[:carried]]


@step(
    "sparse_tensor.iterator-last",
    release=20,
    reason="The body of `iterate` takes what it carries, the coordinates and the iterator, which is the reverse order.",
    ops=["sparse_tensor.iterate"],
    back=_iterator_first,
    example=f"""
        %0 = "sparse_tensor.iterate"(%space, %x) <{{crdUsedLvls = 1 : i64}}> ({{
        ^bb0(%iterator: !sparse_tensor.iterator<{CSR_18}, lvls = 0>, %row: index, %carried: f32):
          "sparse_tensor.yield"(%carried) : (f32) -> ()
        }}) : (!sparse_tensor.iter_space<{CSR_18}, lvls = 0>, f32) -> f32
    """,
)
def iterator_last(op: ir.Op, rewriter: StepRewriter) -> None:
    body = op.regions[0].entry
    first, *others = body.arguments
    if _is_iterator(first):
        coordinates = len(others) - len(op.results)
        body.arguments = [*others[coordinates:], *others[:coordinates], first]


def _varying_absent_value(op: ir.Op) -> str | None:
    for block in op.regions[1].blocks:
        for value in block.terminator.operands:
            origin = value.defining_op
            if origin is None and value.owner is op.parent:
                return "its `absent` region yields an argument of the block around it"
            if origin and origin.name != "arith.constant" and origin.parent in (block, op.parent):
                return "its `absent` region yields a value that is computed in it or beside it"
    return None


invariant_absent = Step(
    id="sparse_tensor.invariant-absent",
    release=18,
    reason="The `absent` region of `unary` yields a constant, or a value from outside the op around it.",
    action=refuse(["sparse_tensor.unary"], _varying_absent_value, "Compute the value before the `linalg.generic`."),
    example="""
        %0 = "sparse_tensor.unary"(%x) ({}, {
          %1 = "arith.negf"(%y) : (f32) -> f32
          "sparse_tensor.yield"(%1) : (f32) -> ()
        }) : (f32) -> f32
    """,
)
