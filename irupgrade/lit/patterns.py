"""A FileCheck pattern as MLIR's tokens, with a stand-in for each variable and regular expression, and back."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

_VARIABLE = r"\[\[(?!\[)(?:[^\[\]\\\n]|\\.|\[[^\]\n]*\])*\]\]"
_BRACKETS = r"\{\{(?:(?:\\[\[\]{}()])+|\.)\}\}"  # how a pattern says `[[`, which would start a variable
_HOLE = rf"(?!{_BRACKETS})(?:{_VARIABLE}|\{{\{{.*?\}}\}})"
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_WORD = r"[\w%#!^@$.?]"
_TOKEN = re.compile(rf"(\s*)({_STRING}|(?:{_WORD}|{_HOLE})+|{_BRACKETS}|->|\S)")
_PLAIN_TOKEN = re.compile(rf"(\s*)({_STRING}|{_WORD}+|->|\S)")
_SIGIL = re.compile(r"(?:\{\{|\[\[[$\w]+:)?([%#!^@])")
_DEFINITION = re.compile(r"\[\[([$\w]+):(.?)")
_USE = re.compile(r"\[\[([$\w]+)\]\]")
_BEFORE_A_TYPE = (":", "->", "to", "into", "from")
_STAND_INS = {"%": "%hole{}", "^": "^hole{}", "@": "@hole{}", "#": "#lit.hole{}", "!": "!lit.hole{}"}


class Token(NamedTuple):
    blank: str  # in front of it. A line break stands for the start of a `-SAME` line
    written: str
    plain: str  # what MLIR's parser is shown
    is_open: bool = False  # it may match any number of tokens, of any kind


def sigils_of_variables(patterns: Sequence[str]) -> dict[str, str]:
    """For those that capture the `%` or `#` too, as `[[SUM:%.+]]` does."""
    found = (each for pattern in patterns for each in _DEFINITION.findall(pattern))
    return {name: first for name, first in found if first in _STAND_INS}


def tokens_of(
    pattern: str, sigils: Mapping[str, str], *, is_literal: bool = False, after: Sequence[Token] = ()
) -> list[Token]:
    """`after` are those of the lines that the pattern continues."""
    tokens = list(after)
    for found in (_PLAIN_TOKEN if is_literal else _TOKEN).finditer(pattern.rstrip()):
        blank, written = found.groups()
        if not is_literal and re.fullmatch(_BRACKETS, written):
            tokens += _brackets(blank, written, pattern[found.end() : found.end() + 1])
        else:
            tokens.append(_token(blank, written, sigils, tokens, is_literal))
    return tokens[len(after) :]


def _brackets(blank: str, written: str, following: str) -> list[Token]:
    """`{{.}}` is taken for the square bracket that fits."""
    if written == "{{.}}":
        return [Token(blank, written, "[" if following in ("[", "%") else "]")]
    first, *rest = list(written[3:-2:2])
    return [Token(blank, written, first), *(Token("", "", each) for each in rest)]


def _token(blank: str, written: str, sigils: Mapping[str, str], before: list[Token], is_literal: bool) -> Token:
    has_hole = not is_literal and written[0] != '"' and ("[[" in written or "{{" in written)
    if not has_hole:
        is_alias = written[0] in "#!" and "." not in written
        is_named = written[0] in "%^" or is_alias
        return Token(blank, written, _STAND_INS[written[0]].format(len(before)) if is_named else written)
    stated, use = _SIGIL.match(written), _USE.match(written)
    if sigil := stated[1] if stated else sigils.get(use[1] if use else ""):
        return Token(blank, written, _STAND_INS[sigil].format(len(before)), is_open=written.endswith("*}}"))
    if not re.fullmatch(_HOLE, written):
        return Token(blank, written, "`", is_open=True)  # no grammar reads that
    guess = "!" if before and before[-1].plain in _BEFORE_A_TYPE else "%"
    return Token(blank, written, _STAND_INS[guess].format(len(before)), is_open=True)


def plain_text(tokens: Sequence[Token]) -> str:
    return "".join(f" {each.plain}" if each.blank else each.plain for each in tokens)


def plain_tokens(text: str) -> list[Token]:
    return [Token(blank, word, word) for blank, word in _PLAIN_TOKEN.findall(text)]


def spelling(tokens: Sequence[Token]) -> list[str]:
    return [each.plain for each in tokens]


def still_matches(pattern: Sequence[Token], text: str) -> bool:
    """Whether all that `text` adds is where the pattern looks away: between its lines, and after its end."""
    lines = "".join(("\n " if "\n" in each.blank else "") + f"{each.plain} " for each in pattern).split("\n")
    rest = " ".join([*spelling(plain_tokens(text)), ""])
    if not rest.startswith(lines[0]):
        return False
    for line in lines:
        _, found, after = rest.partition(line)
        if not found:
            return False
        rest = f" {after}"
    return True


def rewritten(old: Sequence[Token], text: str, *, is_literal: bool = False) -> str | None:
    """The pattern `old`, edited as little as it takes to match `text`, which holds the same stand-ins.

    None if that would lose the definition of a variable, or leave one of the pattern's lines empty.
    """
    new = plain_tokens(text)
    written = {each.plain: each.written for each in old if "hole" in each.plain}
    lost = written.keys() - set(spelling(new))
    if any(_DEFINITION.search(written[each]) for each in lost):
        return None
    result: list[Token] = []
    line_break = ""
    for kind, start, end, first, last in SequenceMatcher(None, spelling(old), spelling(new), False).get_opcodes():
        breaks = [each.blank for each in old[start : start + 1 if kind == "equal" else end] if "\n" in each.blank]
        line_break += "".join(breaks)
        if kind == "equal":
            run = list(old[start:end])
        else:
            run = [each._replace(written=written.get(each.plain, each.plain)) for each in new[first:last]]
        if run:
            is_spaced_alike = bool(run[0].blank) == bool(new[first].blank)
            blank = line_break or (run[0].blank if is_spaced_alike else new[first].blank)
            result += [run[0]._replace(blank=blank), *run[1:]]
            line_break = ""
    if line_break or any(each.blank.count("\n") > 1 for each in result):
        return None
    return "".join(each.blank + each.written for each in (result if is_literal else _escaped(result)))


def _escaped(tokens: list[Token]) -> list[Token]:
    """A bracket in front of another would start a variable or a regular expression."""
    for at, (token, following) in enumerate(pairwise(tokens)):
        if token.written in ("[", "{") and not following.blank and following.written == token.written:
            tokens[at] = token._replace(written=f"{{{{\\{token.written}}}}}")
    return tokens
