"""The tosa dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.nodes.strings import name_or_quote
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_of
from irupgrade.text.ops.fields import enum_of

from .registry import prints
from .shared import while_loop

_FIRST_WITH_CONDITION_TYPE = 22
_UNKNOWN_SIZE = -1

prints("tosa.while_loop")(while_loop)


@prints("tosa.*")
def with_bare_enums(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* (`{` (name `=` (case | attribute)),* `}`)? `:` function-type"""

    def entry(name: str, value: ir.Attribute) -> str:
        field = printer.field(name)
        text = case_of(printer, name) if field and enum_of(field, "tosa", printer.release) else printer.nodes(value)
        return name_or_quote(name) + ("" if value == ir.UNIT else f" = {text}")

    entries = ", ".join(entry(*each) for each in sorted(printer.other_attributes().items()))
    printer.write(printer.uses(op.operands), entries and f"{{{entries}}}", ":", printer.signature())


@prints("tosa.cond_if")
def conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (assignments `:` type function-type | (`:` type)? (`->` result-types)?) region (`else` region)? attr-dict"""
    (condition, *inputs), (then, otherwise) = op.operands, op.regions
    printer.write(printer.name(condition))
    if inputs:
        printer.write(
            printer.assignments(then.entry.arguments, inputs),
            ":",
            printer.types([condition]),
            printer.signature(inputs),
        )
    else:
        printer.write(f": {printer.types([condition])}" if printer.release >= _FIRST_WITH_CONDITION_TYPE else "")
        printer.write(printer.arrow_types(parenthesized=True))
    printer.write(then)
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@prints("tosa.TypeOrAttr")
def type_or_value(printer: OpAsmPrinter, type: ir.TypeAttr, value: ir.Attribute | None) -> None:
    """`=` attribute | `:` type"""
    printer.write(f"= {printer.nodes(value)}" if value else f": {printer.nodes(type)}")


@prints("tosa.VariableOpTypeOrInitialValue")
def shape_and_type_or_value(
    printer: OpAsmPrinter, sizes: ir.Attribute, element: ir.TypeAttr, value: ir.Attribute | None
) -> None:
    """The same, where the shape and the element type are stored apart."""
    shape = tuple(ir.DYNAMIC if size == _UNKNOWN_SIZE else size for size in ir.integers_of(sizes) or ())
    type_or_value(printer, ir.TypeAttr(ir.TensorType(shape, element.value)), value)
