"""The tosa dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.fields import enum_of
from irupgrade.text.strings import name_or_quote

from .attributes import case_of
from .line import Line
from .registry import prints
from .shared import while_loop

_FIRST_WITH_CONDITION_TYPE = 22
_UNKNOWN_SIZE = -1

prints("tosa.while_loop")(while_loop)


@prints("tosa.*")
def with_bare_enums(line: Line, op: ir.Op) -> None:
    """use,* (`{` (name `=` (case | attribute)),* `}`)? `:` function-type"""

    def entry(name: str, value: ir.Attribute) -> str:
        field = line.field(name)
        text = case_of(line, name) if field and enum_of(field, "tosa", line.release) else line.nodes(value)
        return name_or_quote(name) + ("" if value == ir.UNIT else f" = {text}")

    entries = ", ".join(entry(*each) for each in sorted(line.other_attributes().items()))
    line.write(line.uses(op.operands), entries and f"{{{entries}}}", ":", line.signature())


@prints("tosa.cond_if")
def conditional(line: Line, op: ir.Op) -> None:
    """use (assignments `:` type function-type | (`:` type)? (`->` result-types)?) region (`else` region)? attr-dict"""
    (condition, *inputs), (then, otherwise) = op.operands, op.regions
    line.write(line.name(condition))
    if inputs:
        line.write(line.assignments(then.entry.arguments, inputs), ":", line.types([condition]), line.signature(inputs))
    else:
        line.write(f": {line.types([condition])}" if line.release >= _FIRST_WITH_CONDITION_TYPE else "")
        line.write(line.arrow_types(parenthesized=True))
    line.write(then)
    if otherwise.blocks:
        line.write("else", otherwise)
    line.dictionary()


@prints("tosa.TypeOrAttr")
def type_or_value(line: Line, type: ir.TypeAttr, value: ir.Attribute | None) -> None:
    """`=` attribute | `:` type"""
    line.write(f"= {line.nodes(value)}" if value else f": {line.nodes(type)}")


@prints("tosa.VariableOpTypeOrInitialValue")
def shape_and_type_or_value(line: Line, sizes: ir.Attribute, element: ir.TypeAttr, value: ir.Attribute | None) -> None:
    """The same, where the shape and the element type are stored apart."""
    shape = tuple(ir.DYNAMIC if size == _UNKNOWN_SIZE else size for size in ir.integers_of(sizes) or ())
    type_or_value(line, ir.TypeAttr(ir.TensorType(shape, element.value)), value)
