"""How a format spells a downstream op's native property."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import or_

from irupgrade import ir
from irupgrade.schema.model import CONTAINERS, INTEGERS, PropertyShape
from irupgrade.schema.native import Native
from irupgrade.text.nodes.literals import NUMBER

from .asm_parser import OpAsmParser
from .fields import Spelling, number
from .syntax import NoParser

_KEYWORDS = {"bool": {"false": 0, "true": 1}, "unit": {"unit_absent": 0, "unit": 1}}


def native_spelling(shape: PropertyShape, dialect: str, release: int) -> Spelling:
    """A property without a form is a flag, or 32 bits of an enum."""
    shape = replace(shape, form=shape.form or ("i32" if shape.enum else "unit",))
    if shape.form[-1] in ("attribute", "?"):
        raise NoParser(f"the property `{shape.name}`")
    native = Native(shape, dialect, release)
    return Spelling(partial(_read, native, shape.form), partial(_is_next, native, shape.form))


def _keywords(native: Native, kind: str) -> dict[str, int]:
    return dict(native.enum.cases) if native.enum else _KEYWORDS.get(kind, {})


def _is_next(native: Native, form: Sequence[str], parser: OpAsmParser) -> bool:
    if form[0] == "optional":
        return parser.peek_word() in ("none", "some") or _is_next(native, form[1:], parser)
    if form[0] in (*CONTAINERS, "string"):
        return parser.at('"' if form[0] == "string" else "[")
    keywords = _keywords(native, form[0])
    return parser.peek_word() in keywords if keywords else parser.at_pattern(NUMBER)


def _read(native: Native, form: Sequence[str], parser: OpAsmParser) -> ir.Attribute:
    """optional ::= `none` | `some` `<` value `>` | value, and array ::= `[` value,* `]`"""
    kind, item = form[0], partial(_read, native, form[1:], parser)
    if kind == "optional":
        if parser.accept_keyword("none"):
            return native.container(form, [])
        items = parser.delimited("<", item, ">") if parser.accept_keyword("some") else [item()]
        return native.container(form, items)
    if kind in CONTAINERS:
        return native.container(form, parser.delimited("[", item, "]"))
    if kind == "string":
        return ir.StringAttr(parser.string())
    keywords, start = _keywords(native, kind), parser.position
    if not keywords:
        return number(parser, INTEGERS[kind])
    words = [parser.name_or_string()]
    while native.enum and native.enum.bits and (parser.accept("|") or _accept_comma_before(keywords, parser)):
        words.append(parser.name_or_string())
    value = set(words) <= keywords.keys() and native.scalar(kind, reduce(or_, map(keywords.__getitem__, words)))
    if not value:
        raise parser.error(f"expected one of {', '.join(f'`{each}`' for each in keywords)}", start)
    return value


def _accept_comma_before(keywords: dict[str, int], parser: OpAsmParser) -> bool:
    before = parser.position, parser.last_end
    if parser.accept(",") and parser.peek_word() in keywords:
        return True
    parser.position, parser.last_end = before
    return False
