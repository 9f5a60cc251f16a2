"""An op's declared attributes as custom syntax shows them: without what the schema already says of them."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.model import AttributeShape
from irupgrade.text.fields import array_element, dialect_kind, enum_of, number_type, requirements
from irupgrade.text.literals import print_number
from irupgrade.text.strings import name_or_quote

from .line import Line


def is_flag(line: Line, name: str) -> bool:
    if field := line.field(name):
        return "UnitAttr" in requirements(field.constraint)
    return any(each.name == name and each.enum is None for each in line.shape.properties)


def attribute_text(line: Line, field: AttributeShape, value: ir.Attribute) -> str:
    enum = enum_of(field, line.op.dialect, line.release)
    match value:
        case ir.StringAttr(text) if field.symbol:
            return symbol(text)
        case ir.DialectAttr() if dialect_kind(field.constraint, "#"):
            return stripped(line, value)
        case ir.IntegerAttr() | ir.StringAttr() if enum:
            return name_or_quote(case_of(line, field.name))
        case ir.IntegerAttr(number, type) | ir.FloatAttr(number, type) if number_type(field.constraint):
            return print_number(number, type)
        case ir.DenseArrayAttr(element, values) if array_element(field.constraint):
            return f"[{', '.join(print_number(each, element) for each in values)}]"
    return line.nodes(value)


def symbol(name: str) -> str:
    return f"@{name_or_quote(name)}"


def stripped(line: Line, attribute: ir.DialectAttr) -> str:
    """`<body>` of `#dialect.mnemonic<body>`, and `case` of `#dialect<mnemonic case>`."""
    return line.nodes.body(attribute.body).strip().removeprefix(attribute.mnemonic).strip()


def case_of(line: Line, name: str) -> str:
    """The case of an enum attribute, however it is stored. The dictionary then leaves the attribute out."""
    value, field = line.take(name), line.field(name)
    enum = field and enum_of(field, line.op.dialect, line.release)
    if isinstance(value, ir.IntegerAttr) and enum:
        return {number: case for case, number in enum.cases.items()}[value.value]
    return case_name(line, value)


def case_name(line: Line, value: ir.Attribute | None) -> str:
    if isinstance(value, ir.DialectAttr):
        return stripped(line, value).strip("<> ")
    if isinstance(value, ir.StringAttr):
        return value.value
    raise ir.Malformed("an enum's case")
