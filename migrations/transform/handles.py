"""What the steps of the transform dialect share: the types of handles, and results that ops gained."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, StepRewriter

ANY_OP = ir.DialectType("transform", ("any_op",))
PDL_OPERATION = ir.DialectType("pdl", ("operation",))

# For examples.
ANY = "!transform.any_op"
PDL = "!pdl.operation"


def handle_to(op_name: str) -> ir.Type:
    return ir.DialectType("transform", (f'op<"{op_name}">',))


def target_of(op: ir.Op) -> ir.Value:
    if not op.operands:
        raise ir.Malformed("it has no target")
    return op.operands[0]


def drop_last_result(op: ir.Op, rewriter: StepRewriter) -> None:
    if rewriter.users(op.results[-1]):
        raise Blocked(f"its last result is used, and first appears in {rewriter.changed_in}")
    op.results.pop()


def append_result(counts: Mapping[str, int], field: str, type: ir.Type = ANY_OP) -> OnOps:
    """Ops that gained a last result, each with the number of results that it had."""

    def append(op: ir.Op, rewriter: StepRewriter) -> None:
        if len(op.results) == counts[op.name]:
            op.results.append(ir.Value(type, op))

    def drop(op: ir.Op, rewriter: StepRewriter) -> None:
        if len(op.results) == counts[op.name] + 1:
            drop_last_result(op, rewriter)

    return OnOps(tuple(counts), append, (field,), invert=lambda: OnOps(tuple(counts), drop))


def move_to_array(op: ir.Op, old: str, new: str) -> None:
    """`old = [1, 2]` becomes `new = array<i64: 1, 2>`."""
    if isinstance(op.attributes.get(old), ir.ArrayAttr):
        values = op.integers(old)
        del op.attributes[old]
        op.attributes[new] = ir.i64_array(values)


def move_to_list(op: ir.Op, new: str, old: str) -> None:
    """The reverse."""
    if isinstance(op.attributes.get(new), ir.DenseArrayAttr):
        values = op.integers(new)
        del op.attributes[new]
        op.attributes[old] = ir.integer_list(values)


def bool_to_unit(op: ir.Op, name: str) -> None:
    if op.attributes.get(name) == ir.TRUE:
        op.attributes[name] = ir.UNIT
    elif op.attributes.get(name) == ir.FALSE:
        del op.attributes[name]


def unit_to_bool(op: ir.Op, name: str) -> None:
    if op.attributes.get(name) == ir.UNIT:
        op.attributes[name] = ir.TRUE


def has_segments(op: ir.Op) -> bool:
    return "operandSegmentSizes" in op.attributes or "operand_segment_sizes" in op.attributes
