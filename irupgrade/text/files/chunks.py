"""Files that hold several modules: lit tests split by `// -----`, and dumps with a header for each pass."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from irupgrade import ir
from irupgrade.errors import Finding
from irupgrade.ir.findings import (
    TEST_STALE_CHECK,
    on_line,
)

EXPECTED_ERROR = "expected-error"

_LINE_START = r"(?<![^\r\n])[ \t]*"
_SEPARATOR = re.compile(rf"{_LINE_START}// (?:-----[ \t]*(?![^\r\n])|(?:-----//|\*\*\*) IR Dump )")
_CODE = re.compile(rf"{_LINE_START}(?!//)\S")
_EXPECTATION = re.compile(rf"{EXPECTED_ERROR}(?:-re)?\s*(?:@\s*[-+\w]+\s*)?\{{\{{")
_PREFIX_OPTION = re.compile(r"-check-prefix(?:es)?[= ]+[\"']?([\w,-]+)")
_DIRECTIVE = re.compile(r"//[ \t]*([A-Za-z][\w-]*)(?:\{LITERAL\})?:([^\r\n]*)")
_OP_NAME = re.compile(r"(?<![\w.#!%@])[a-z_]\w*(?:\.\w+)+")


def split_chunks(source: ir.SourceText) -> list[ir.SourceText]:
    """Each chunk starts with its separator, which is a comment. One with only comments is part of its neighbour."""
    text, starts = source.text, [0]
    for found in _SEPARATOR.finditer(text) if "// -----" in text or "IR Dump" in text else ():
        if _CODE.search(text, starts[-1], found.start()):
            starts.append(found.start())
    if len(starts) > 1 and not _CODE.search(text, starts[-1]):
        starts.pop()
    chunks, lines = [], 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        chunks.append(ir.SourceText(source.name, text[start:end], lines))
        lines += text.count("\n", start, end)
    return chunks


def expects_errors(chunk: ir.SourceText) -> bool:
    lines = chunk.text.split("\n") if EXPECTED_ERROR in chunk.text else ()
    return any(_EXPECTATION.search(line.partition("//")[2]) for line in lines)


def has_checks(file: str) -> bool:
    return "CHECK" in file or "-check-prefix" in file


def stale_checks(chunk: ir.SourceText, changed: Set[str], file: str) -> Iterator[Finding]:
    """The FileCheck lines of a chunk that name one of the ops that `changed`. `file` may give them other prefixes."""
    if not changed:
        return
    prefixes = {"CHECK", *(prefix for listed in _PREFIX_OPTION.findall(file) for prefix in listed.split(","))}
    for found in _DIRECTIVE.finditer(chunk.text):
        if any(found[1] == prefix or found[1].startswith(f"{prefix}-") for prefix in prefixes):
            message = f"this {found[1]} line names an op that changed, and is left as it is"
            for name in sorted(changed & set(_OP_NAME.findall(found[2]))):
                yield on_line(chunk, found.start(), message, id=TEST_STALE_CHECK, op=name)
