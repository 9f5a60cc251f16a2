"""Whether text that was written for one `assemblyFormat` reads the same under another."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import cache

from irupgrade.schema import OpShape
from irupgrade.text.ops.formats import (
    Custom,
    Directive,
    Element,
    Literal,
    Oilist,
    OptionalGroup,
    Sequence,
    Variable,
    parse_format,
)

SameVariable = Callable[[str, str], bool]

_DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "prop-dict")


def spelled_out(shape: OpShape) -> str:
    """The op's format without the directives that only abbreviate, so that two ways to say one thing are one."""

    def signature(found: re.Match[str]) -> str:
        are_several = found[2] == "results" and len(shape.results) > 1
        return f"`(` type({found[1]}) `)` `->` " + ("`(` type({}) `)`" if are_several else "type({})").format(found[2])

    text = re.sub(r"functional-type\(\s*([$\w]+)\s*,\s*([$\w]+)\s*\)", signature, shape.syntax or "")
    for word, groups in (("operands", shape.operands), ("results", shape.results)):
        if groups and all(each.name for each in groups):
            types, values = (" `,` ".join(form.format(each.name) for each in groups) for form in ("type(${})", "${}"))
            text = re.sub(rf"(?<![\w$`(]){word}(?![\w`])", values, re.sub(rf"type\(\s*{word}\s*\)", types, text))
    return text


def accepts(old: str, new: str, is_same: SameVariable, optional: Collection[str] = ()) -> bool:
    """Whether `new` is `old` with more that may be left out, such as its `optional` variables."""

    def may_be_absent(element: Element) -> bool:
        if isinstance(element, OptionalGroup):
            return all(map(may_be_absent, _significant(element.otherwise)))
        if isinstance(element, Directive):
            return element.name in _DICTIONARIES or (element.name == "type" and may_be_absent(element.arguments[0]))
        return isinstance(element, Oilist) or (isinstance(element, Variable) and element.name in optional)

    def covers(before: Element, after: Element) -> bool:
        match before, after:
            case Variable(one), Variable(other):
                return is_same(one, other)
            case (Directive(one, given), Directive(other, taken)) | (Custom(one, given), Custom(other, taken)):
                given, taken = _significant(given), _significant(taken)
                return one == other and len(given) == len(taken) and all(map(covers, given, taken))
            case OptionalGroup(), OptionalGroup():
                return reads(before.then, after.then) and reads(before.otherwise, after.otherwise)
            case OptionalGroup(then, ()), Oilist(clauses):
                return any(reads(then, clause) for clause in clauses)
            case Oilist(clauses), Oilist(others):
                return all(any(reads(clause, other) for other in others) for clause in clauses)
        return before == after

    @cache
    def reads(before: Sequence, after: Sequence) -> bool:
        before, after = _significant(before), _significant(after)
        if not after:
            return not before
        first, rest = after[0], after[1:]
        if before and covers(before[0], first) and reads(before[1:], after if isinstance(first, Oilist) else rest):
            return True
        if isinstance(first, OptionalGroup) and reads(before, first.then + rest):
            return True
        return may_be_absent(first) and reads(before, rest)

    return reads(parse_format(old), parse_format(new))


def _significant(elements: Sequence) -> Sequence:
    """Without what only printing heeds."""
    plain = (
        each.arguments[0] if isinstance(each, Directive) and each.name == "qualified" else each for each in elements
    )
    return tuple(each for each in plain if not (isinstance(each, Literal) and each.is_layout))
