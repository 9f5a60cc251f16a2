"""The shape dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import symbol

from .registry import prints
from .shared import function

prints("shape.func")(function)


@prints("shape.assuming")
def assuming(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`->` result-types)? region attr-dict"""
    printer.write(printer.uses(op.operands), printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()


@prints("shape.const_shape")
def const_shape(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attr-dict array `:` type"""
    printer.dictionary()
    printer.write(str(printer.take_integers("shape")), ":", printer.types(op.results))


@prints("shape.function_library")
def function_library(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region `mapping` dictionary"""
    printer.write(symbol(printer.take_as("sym_name", ir.StringAttr).value))
    printer.dictionary("attributes")
    printer.write(*op.regions, "mapping", printer.nodes(printer.take_as("mapping", ir.DictionaryAttr)))


@prints("shape.reduce")
def reduce(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use,+ `)` `:` type (`->` result-types)? region attr-dict"""
    printer.attach(f"({printer.uses(op.operands)})")
    printer.write(":", printer.types(op.operands[:1]), printer.arrow_types(), *op.regions)
    printer.dictionary()
