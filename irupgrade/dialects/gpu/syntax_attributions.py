"""The buffers that `gpu.func` and `gpu.launch` declare, as the last arguments of their bodies."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import with_attributes
from irupgrade.text.ops.state import Argument, OperationState

_COUNT = "workgroup_attributions"


def parse_attributions(parser: OpAsmParser, op: OperationState) -> list[Argument]:
    """attributions ::= (`workgroup` buffers)? (`private` buffers)?"""
    workgroup = _buffers(parser, op, "workgroup")
    if workgroup or not op.field(_COUNT):  # the releases that declare the count leave out a 0
        op.attributes[_COUNT] = ir.IntegerAttr(len(workgroup))
    return workgroup + _buffers(parser, op, "private")


def _buffers(parser: OpAsmParser, op: OperationState, keyword: str) -> list[Argument]:
    """buffers ::= `(` (value `:` type dictionary? location?),* `)`"""
    list_name = f"{keyword}_attrib_attrs"
    dictionaries: list[ir.DictionaryAttr] = []

    def buffer() -> Argument:
        name = parser.argument_name()
        value = ir.Value(parser.colon_type())
        has_attributes = op.field(list_name) and parser.at("{")
        dictionaries.append(ir.DictionaryAttr.of(parser.dictionary() if has_attributes else {}))
        parser.trailing_location(value)
        return Argument(name, value)

    buffers = parser.delimited("(", buffer, ")") if parser.accept_keyword(keyword) else []
    if any(each.entries for each in dictionaries):
        op.attributes[list_name] = ir.ArrayAttr(tuple(dictionaries))
    return buffers


def print_attributions(printer: OpAsmPrinter, buffers: Sequence[ir.Value]) -> None:
    """attributions"""
    stated = printer.take(_COUNT)
    count = stated.value if isinstance(stated, ir.IntegerAttr) else 0
    for keyword, group in (("workgroup", buffers[:count]), ("private", buffers[count:])):
        types = with_attributes(printer, [each.type for each in group], f"{keyword}_attrib_attrs")
        listed = ", ".join(f"{printer.name(each)} : {type}" for each, type in zip(group, types, strict=True))
        printer.write(f"{keyword}({listed})" if group else "")
