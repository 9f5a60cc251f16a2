"""Operands that LLVM IR demands to be constant, as they become attributes and back."""

from collections.abc import Mapping
from typing import NamedTuple

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter
from irupgrade.schema import load_schema, op_history

from ..llvm.immediate_operands import constant_integer
from .enums import as_enum, as_number


class Immediate(NamedTuple):
    name: str
    type: ir.Type = ir.I32
    enum: str = ""  # the mnemonic of the attribute, unless that is a number


class Signature(NamedTuple):
    kept: int  # how many operands stay
    immediates: Mapping[int, Immediate]  # by their old positions, in order


def ops_starting(prefix: str | tuple[str, ...], release: int) -> list[str]:
    """Those that the release has."""
    names = load_schema("rocdl").ops.names()
    return [name for name in names if name.startswith(prefix) and release in op_history(name)]


def constant(build: ir.Builder, number: int, type: ir.Type = ir.I32) -> ir.Value:
    return build.value("llvm.mlir.constant", [], type, value=ir.IntegerAttr(ir.wrap_integer(number, type), type))


def required_constant(value: ir.Value, name: str) -> int:
    number = constant_integer(value)
    if number is None:
        raise Blocked(f"`{name}` is not a constant, as LLVM IR has always demanded", "Pass a constant.")
    return number


def release_constant(value: ir.Value, rewriter: StepRewriter) -> None:
    if value.defining_op:
        rewriter.erase_if_unused(value.defining_op)


def to_attributes(op: ir.Op, signature: Signature, rewriter: StepRewriter) -> None:
    kept, immediates = signature
    if len(op.operands) != kept + len(immediates):
        return
    attributes: dict[str, ir.Attribute] = {}
    for position, (name, type, enum) in immediates.items():
        number = ir.wrap_integer(required_constant(op.operands[position], name), type)
        attributes[name] = as_enum(number, enum) if enum else ir.IntegerAttr(number, type)
    op.attributes |= attributes
    for position in reversed(list(immediates)):
        release_constant(op.operands.pop(position), rewriter)


def to_operands(op: ir.Op, signature: Signature, rewriter: StepRewriter) -> None:
    """Every default among these attributes is zero."""
    kept, immediates = signature
    if len(op.operands) != kept:
        return
    for position, (name, type, _) in immediates.items():
        number = as_number(op.attributes.pop(name, ir.IntegerAttr(0, type)), type)
        if not isinstance(number, ir.IntegerAttr):
            raise ir.Malformed(f"`{name}` is not a number")
        op.operands.insert(position, constant(rewriter.before(op), number.value, type))
