"""An op's declared attributes as custom syntax shows them: without what the schema already says of them."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema.model import AttributeShape
from irupgrade.text.nodes.literals import print_number
from irupgrade.text.nodes.strings import name_or_quote

from .asm_printer import OpAsmPrinter
from .fields import array_element, dialect_kind, enum_of, number_type, requirements


def is_flag(printer: OpAsmPrinter, name: str) -> bool:
    if field := printer.field(name):
        return "UnitAttr" in requirements(field.constraint)
    return any(each.name == name and each.enum is None for each in printer.shape.properties)


def attribute_text(printer: OpAsmPrinter, field: AttributeShape, value: ir.Attribute) -> str:
    enum = enum_of(field, printer.op.dialect, printer.release)
    match value:
        case ir.StringAttr(text) if field.symbol:
            return symbol(text)
        case ir.DialectAttr() if dialect_kind(field.constraint, "#"):
            return stripped(printer, value)
        case ir.IntegerAttr() | ir.StringAttr() if enum:
            return name_or_quote(case_of(printer, field.name))
        case ir.IntegerAttr(number, type) | ir.FloatAttr(number, type) if number_type(field.constraint):
            return print_number(number, type)
        case ir.DenseArrayAttr(element, values) if array_element(field.constraint):
            return f"[{', '.join(print_number(each, element) for each in values)}]"
    return printer.nodes(value)


def symbol(name: str) -> str:
    return f"@{name_or_quote(name)}"


def stripped(printer: OpAsmPrinter, attribute: ir.DialectAttr) -> str:
    """`<body>` of `#dialect.mnemonic<body>`, and `case` of `#dialect<mnemonic case>`."""
    return printer.nodes.body(attribute.body).strip().removeprefix(attribute.mnemonic).strip()


def case_of(printer: OpAsmPrinter, name: str) -> str:
    """The case of an enum attribute, however it is stored. The dictionary then leaves the attribute out."""
    value, field = printer.take(name), printer.field(name)
    enum = field and enum_of(field, printer.op.dialect, printer.release)
    if isinstance(value, ir.IntegerAttr) and enum:
        return {number: case for case, number in enum.cases.items()}[value.value]
    return case_name(printer, value)


def case_name(printer: OpAsmPrinter, value: ir.Attribute | None) -> str:
    if isinstance(value, ir.DialectAttr):
        return stripped(printer, value).strip("<> ")
    if isinstance(value, ir.StringAttr):
        return value.value
    raise ir.Malformed("an enum's case")
