"""Reading the llvm dialect's binary attributes into their text."""

from __future__ import annotations

from contextlib import suppress

from irupgrade import ir
from irupgrade.bytecode.fields import EntryReader
from irupgrade.bytecode.primitives import Cursor, Damaged
from irupgrade.dialects.llvm.parameters import is_llvm_attribute, llvm_attribute
from irupgrade.text.nodes.strings import quote

from . import dwarf
from . import layouts as layouts


class _Unspellable(Exception):
    """A number has no name that text could give it."""


class OtherLayout(Damaged):
    """The bytes do not fit the release's layouts. Builds from before LLVM 22 had others."""

    def __init__(self) -> None:
        super().__init__(
            "an attribute of the llvm dialect is not laid out as in its release. If the producer is a build between"
            " releases, have it print generic syntax instead"
        )


def decode_attribute(fields: EntryReader, known: layouts.Layouts) -> ir.Attribute | None:
    """Every reference is checked for its kind and every byte must be used, so another layout is not misread."""
    try:
        mnemonic = layouts.MNEMONICS[fields.varint()]
        attribute = _attribute(mnemonic, known[mnemonic], fields)
    except (IndexError, Damaged):
        raise OtherLayout from None
    except _Unspellable:
        return None
    if fields.remaining:
        raise OtherLayout
    return attribute


def decode_later_attribute(fields: EntryReader) -> ir.Attribute | None:
    """Of a build after LLVM 22 that is no known release. One in a layout that has not been seen stays unread."""
    code, start = fields.varint(), fields.position
    if code >= len(layouts.MNEMONICS):
        return None
    mnemonic = layouts.MNEMONICS[code]
    tables = [layouts.LATER, *reversed(layouts.BY_RELEASE.values())]
    if mnemonic in layouts.VERSIONED and "builtin" in fields.tables.container.dialect_versions:
        tables = [layouts.VERSIONED]
    for layout in dict.fromkeys(each[mnemonic] for each in tables):
        fields.position = start
        if not layout or _has_its_length(layout, Cursor(fields.data, start)):
            with suppress(_Unspellable, Damaged, IndexError):
                return _attribute(mnemonic, layout, fields)
    return None


def _has_its_length(layout: tuple[layouts.Field, ...], cursor: Cursor) -> bool:
    """No reference is followed, because under the wrong layout one could lead anywhere."""
    try:
        for field in layout:
            if isinstance(field, layouts.Boolean):
                _boolean(cursor)
                continue
            for _ in _list(cursor) if isinstance(field, layouts.References) else range(1):
                cursor.varint()
    except (IndexError, Damaged):
        return False
    return not cursor.remaining


def _attribute(mnemonic: str, layout: tuple[layouts.Field, ...], fields: EntryReader) -> ir.Attribute:
    if mnemonic == "di_file":
        return ir.DialectAttr("llvm", (f"di_file<{quote(fields.string())} in {quote(fields.string())}>",))
    if mnemonic == "di_expression_elem":
        return ir.DialectAttr("llvm", (f"di_expression_elem<{_operation(fields)}>",))
    if mnemonic == "di_expression":
        operations = ", ".join([_operation_in(fields.optional_attribute()) for _ in _list(fields)])
        return ir.DialectAttr("llvm", (f"di_expression<[{operations}]>" if operations else "di_expression<>",))
    return llvm_attribute(mnemonic, {field.name: _values(field, fields) for field in layout})


def _values(field: layouts.Field, fields: EntryReader) -> list[ir.Body]:
    match field:
        case layouts.References():
            return [(_checked(fields.optional_attribute(), field.kind),) for _ in _list(fields)]
        case layouts.Reference():
            attribute = fields.attribute() if field.required else fields.optional_attribute()
            return [(_checked(attribute, field.kind),)] if attribute else []
        case layouts.String():
            return [(quote(fields.string()),)]
        case layouts.OptionalNumber():
            number, is_present = fields.flagged()
            return [(str(number),)] if is_present else []
    number = _boolean(fields) if isinstance(field, layouts.Boolean) else fields.varint()
    return [(_spelled(field, number),)] if number or field.required else []


def _spelled(field: layouts.Field, number: int) -> str:
    match field:
        case layouts.Boolean():
            return "true" if number else "false"
        case layouts.Constant():
            return _name(field.constants.by_number, number)
        case layouts.Enum():
            names = {value: name for name, value in field.cases.items()}
            if not field.is_bits:
                return _name(names, number)
            return quote("|".join(_name(names, 1 << bit) for bit in range(number.bit_length()) if number >> bit & 1))
    return str(number)


def _name(names: dict[int, str], number: int) -> str:
    if number not in names:
        raise _Unspellable
    return names[number]


def _checked(attribute: ir.Attribute | None, kind: type[ir.Attribute] | str) -> ir.Attribute:
    if attribute is None:  # text has no way to write a null in a list
        raise _Unspellable
    if not isinstance(kind, str):
        fits = isinstance(attribute, kind)
    elif isinstance(attribute, ir.DialectAttr):
        fits = attribute.dialect == "llvm" and attribute.mnemonic.startswith(kind)
    else:
        fits = isinstance(attribute, ir.OpaqueAttr)
    if not fits:
        raise OtherLayout
    return attribute


def _boolean(fields: Cursor) -> int:
    value = fields.byte()
    if value > 1:
        raise OtherLayout
    return value


def _list(fields: Cursor) -> range:
    return fields.count() if _boolean(fields) else range(0)


def _operation(fields: EntryReader) -> str:
    name, arguments = _name(dwarf.OPERATIONS.by_number, fields.varint()), [fields.varint() for _ in _list(fields)]
    return f"{name}({', '.join(map(str, arguments))})" if arguments else name


def _operation_in(element: ir.Attribute | None) -> str:
    element = _checked(element, "di_expression_elem")
    if not is_llvm_attribute(element, "di_expression_elem"):
        raise _Unspellable
    return str(element.body[0]).removeprefix("di_expression_elem<").removesuffix(">")
