"""The shape dialect."""

from __future__ import annotations

from irupgrade import ir

from .attributes import symbol
from .line import Line
from .registry import prints
from .shared import function

prints("shape.func")(function)


@prints("shape.assuming")
def assuming(line: Line, op: ir.Op) -> None:
    """use (`->` result-types)? region attr-dict"""
    line.write(line.uses(op.operands), line.arrow_types(parenthesized=True), *op.regions)
    line.dictionary()


@prints("shape.const_shape")
def const_shape(line: Line, op: ir.Op) -> None:
    """attr-dict array `:` type"""
    line.dictionary()
    line.write(str(line.take_integers("shape")), ":", line.types(op.results))


@prints("shape.function_library")
def function_library(line: Line, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region `mapping` dictionary"""
    line.write(symbol(line.take_as("sym_name", ir.StringAttr).value))
    line.dictionary("attributes")
    line.write(*op.regions, "mapping", line.nodes(line.take_as("mapping", ir.DictionaryAttr)))


@prints("shape.reduce")
def reduce(line: Line, op: ir.Op) -> None:
    """`(` use,+ `)` `:` type (`->` result-types)? region attr-dict"""
    line.attach(f"({line.uses(op.operands)})")
    line.write(":", line.types(op.operands[:1]), line.arrow_types(), *op.regions)
    line.dictionary()
