"""Writing the llvm dialect's binary attributes.

They refer to what they hold by index. Text entries would each get their own copy of a distinct attribute, and repeat
every type that they mention.
"""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.bytecode.codec import EntryWriter
from irupgrade.bytecode.primitives import counted, flagged, varint
from irupgrade.dialects.llvm.parameters import llvm_parameters, unbracketed
from irupgrade.text.nodes.attribute_parser import parse_attribute
from irupgrade.text.nodes.parameters import arguments_of
from irupgrade.text.nodes.scanner import ParseError
from irupgrade.text.nodes.strings import STRING, unescape

from . import dwarf
from . import layouts as layouts

_FILE = re.compile(rf"{STRING.pattern} in {STRING.pattern}")
_OPERATION = re.compile(r"(DW_OP_\w+)(?:\(([^)]*)\))?")
_ABSENT, _FALSE, _TRUE = flagged(0, False), b"\0", b"\1"
_WORD = 1 << 64


def encode_attribute(attribute: ir.DialectAttr, known: layouts.Layouts, tables: EntryWriter) -> bytes | None:
    """None if it has no binary form, or holds something that the form has no room for."""
    if attribute.mnemonic not in known:
        return None
    try:
        return varint(layouts.MNEMONICS.index(attribute.mnemonic)) + _fields(
            attribute, known[attribute.mnemonic], tables
        )
    except (LookupError, ValueError, ir.Malformed, ParseError):
        return None


def _fields(attribute: ir.DialectAttr, layout: tuple[layouts.Field, ...], tables: EntryWriter) -> bytes:
    if attribute.mnemonic == "di_file":
        [names] = _FILE.findall(_text(arguments_of(attribute)))
        return b"".join(tables.string(unescape(name)) for name in names)
    if attribute.mnemonic == "di_expression_elem":
        return _operation(_text(arguments_of(attribute)))
    if attribute.mnemonic == "di_expression":
        found = _OPERATION.finditer(_text(arguments_of(attribute) or [("",)]))
        elements = [ir.DialectAttr("llvm", (f"di_expression_elem<{each[0]}>",)) for each in found]
        return _list([flagged(tables.index(each), True) for each in elements])
    parameters = llvm_parameters(attribute)
    if not {each.name for each in layout if each.required} <= parameters.keys() <= {each.name for each in layout}:
        raise ValueError
    return b"".join([_field(field, parameters.get(field.name, []), tables) for field in layout])


def _field(field: layouts.Field, values: list[ir.Body], tables: EntryWriter) -> bytes:
    match field:
        case layouts.References():
            return _list([flagged(tables.index(_node([each])), True) for each in unbracketed(values)])
        case layouts.Reference() if values:
            index = tables.index(_node(values))
            return varint(index) if field.required else flagged(index, True)
        case layouts.Boolean():
            return {"true": _TRUE, "false": _FALSE}[_text(values)] if values else _FALSE
        case layouts.String():
            string = _node(values)
            if not isinstance(string, ir.StringAttr):
                raise ValueError
            return tables.string(string.value)
        case _ if not values:
            return _ABSENT  # which is also the number 0
        case layouts.OptionalNumber():
            return flagged(_number(_text(values)), True)
        case layouts.Constant():
            return varint(field.constants.by_name[_text(values)])
        case layouts.Enum():
            number, cases = 0, field.cases
            for name in re.findall(r"\w+", _text(values)):
                number |= cases[name]
            return varint(number)
    return varint(_number(_text(values)))


def _operation(text: str) -> bytes:
    [(name, arguments)] = _OPERATION.findall(text)
    words = re.findall(r"[-\w]+", arguments)
    numbers = [varint(dwarf.ENCODINGS.by_name.get(word) or _number(word)) for word in words]
    return varint(dwarf.OPERATIONS.by_name[name]) + _list(numbers)


def _list(items: list[bytes]) -> bytes:
    return _TRUE + counted(items) if items else _FALSE


def _number(text: str) -> int:
    return int(text, 16 if "x" in text else 10) % _WORD


def _text(values: list[ir.Body]) -> str:
    [(text,)] = values
    if not isinstance(text, str):
        raise ValueError
    return text


def _node(values: list[ir.Body]) -> ir.Node:
    [(value,)] = values
    if not isinstance(value, str):
        return value
    string = STRING.fullmatch(value)
    return ir.StringAttr(unescape(string[1])) if string else parse_attribute(value, ir.Module("an attribute"))
