"""The custom syntax of constants, and of the ops that reach into a composite."""

from __future__ import annotations

import re
from functools import reduce

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.custom_parser import UnreadableOp
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .names import ops
from .types import element_at, is_kind, pointee_of, pointer_to, storage_class_of

SYNTAX = Syntax()

_ACCESS_CHAINS = ops("AccessChain", "InBoundsPtrAccessChain", "PtrAccessChain")
_ELEMENTS_OF_ARM_TENSOR = re.compile(r"dense\w*<[^<>]*>\s*:\s*!")


def _own_type(value: ir.Attribute) -> ir.Type | None:
    """A list has none, and a tensor stands for an array."""
    type = getattr(value, "type", None)
    return None if isinstance(type, ir.TensorType) else type


@SYNTAX.parses(*ops("Constant"))
def parse_constant(parser: OpAsmParser, op: OperationState) -> None:
    """attribute (`:` type)?, with the type only after a list or a tensor"""
    if parser.at_pattern(_ELEMENTS_OF_ARM_TENSOR):
        raise UnreadableOp(parser.source, op.start, "irupgrade cannot read elements whose type is a dialect's")
    value = op.attributes["value"] = parser.attribute()
    op.add_results([_own_type(value) or parser.colon_type()])


@SYNTAX.prints(*ops("Constant"))
def print_constant(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attribute (`:` type)?"""
    value = printer.take_as("value", ir.Attribute)
    printer.write(printer.nodes(value), "" if _own_type(value) else f": {printer.types(op.results)}")


@SYNTAX.parses(*ops("CompositeConstruct"))
def parse_construct(parser: OpAsmParser, op: OperationState) -> None:
    """use,* `:` type"""
    uses, type = parser.uses(), parser.colon_type()
    op.add_operands(uses, [element_at(type, index) for index in range(len(uses))])
    op.add_results([type])


@SYNTAX.prints(*ops("CompositeConstruct"))
def print_construct(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* `:` type"""
    printer.write(printer.uses(op.operands), ":", printer.types(op.results))


@SYNTAX.parses(*ops("CompositeExtract"))
def parse_extract(parser: OpAsmParser, op: OperationState) -> None:
    """use indices `:` type"""
    use = parser.use()
    op.attributes["indices"] = parser.attribute_of(ir.ArrayAttr, "a list of indices")
    type = parser.colon_type()
    op.add_operands([use], type)
    op.add_results([reduce(element_at, op.op.integers("indices"), type)])


@SYNTAX.parses(*ops("CompositeInsert"))
def parse_insert(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use indices `:` type `into` type"""
    uses = parser.uses()
    op.attributes["indices"] = parser.attribute_of(ir.ArrayAttr, "a list of indices")
    element = parser.colon_type()
    parser.expect_keyword("into")
    composite = parser.type()
    op.add_operands(uses, [element, composite])
    op.add_results([composite])


@SYNTAX.prints(*ops("CompositeExtract", "CompositeInsert"))
def print_extract_or_insert(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,+ indices `:` type (`into` type)?"""
    printer.write(printer.uses(op.operands) + printer.nodes(printer.take_as("indices", ir.ArrayAttr)))
    printer.write(":", " into ".join(printer.nodes(each.type) for each in op.operands))


@SYNTAX.parses(*_ACCESS_CHAINS)
def parse_access_chain(parser: OpAsmParser, op: OperationState) -> None:
    """use `[` use,* `]` `:` type,+"""
    uses = [parser.use(), *parser.uses("[]")]
    parser.expect(":")
    types = parser.types()
    op.add_operands(uses, types)
    has_element = "Ptr" in op.shape.name  # its first index steps over whole pointees
    indices = op.op.operands[2 if has_element else 1 :] if parser.sees_definitions else []
    pointee = reduce(_indexed, indices, pointee_of(types[0]))
    op.add_results([pointer_to(op.op.dialect, pointee, storage_class_of(types[0]))])


def _indexed(composite: ir.Type, index: ir.Value) -> ir.Type:
    if not is_kind(composite, "struct"):
        return element_at(composite, 0)
    constant = index.defining_op
    value = constant.attributes.get("value") if constant and constant.name in ops("Constant") else None
    if not isinstance(value, ir.IntegerAttr):
        raise ir.Malformed("expected the index into a struct to be an integer constant")
    return element_at(composite, value.value)


@SYNTAX.prints(*_ACCESS_CHAINS)
def print_access_chain(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `[` use,* `]` `:` type,+"""
    base, *indices = op.operands
    printer.write(f"{printer.name(base)}[{printer.uses(indices)}]", ":", printer.types(op.operands))
