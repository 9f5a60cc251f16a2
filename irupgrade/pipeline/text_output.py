"""An upgraded file as text."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from irupgrade import ir
from irupgrade.chain.versions import needs_version_stamp
from irupgrade.errors import BlockedError, Finding
from irupgrade.ir.findings import in_file
from irupgrade.revisions import STAMP_COMMENT, STAMP_PREFIX, Revision
from irupgrade.text import SyntaxKind
from irupgrade.text.files.blanks import line_end_of
from irupgrade.text.files.chunks import stale_checks
from irupgrade.text.files.printer import Printer
from irupgrade.text.nodes.printer import Unprintable
from irupgrade.text.nodes.source_map import SourceMap

from .document import Document, SourceModule, modules_of, text_of
from .look_alikes import is_misreadable, stamp_for


class PrintedFile(NamedTuple):
    text: str
    modules: list[tuple[ir.Module, str]]
    stale_checks: list[Finding]


def print_document(
    document: Document, target: Revision, syntax: SyntaxKind, changes: Container[str], *, needs_stamp: bool
) -> PrintedFile:
    """`needs_stamp` says that it holds a look-alike, or was no text."""
    before = text_of(document)
    pieces, modules, stale = [], [], list[Finding]()
    for part in document:
        if isinstance(part, ir.SourceText):
            pieces.append(part.text)
            continue
        printed, changed = _print_module(part, target, syntax)
        pieces.append(printed)
        modules.append((part.module, printed))
        stale += stale_checks(part.module.source, changed, before) if part.module.source else ()
    text = "".join(pieces)
    if text == before:
        return PrintedFile(text, modules, stale)
    stamp = f"// {stamp_for(target)}"
    if STAMP_PREFIX in text and STAMP_COMMENT.search(text):
        text = STAMP_COMMENT.sub(stamp, text)
    elif needs_version_stamp(target, changes) or (needs_stamp and _is_misreadable(text, document, changes)):
        text = stamp + line_end_of(text) + text
    return PrintedFile(text, modules, stale)


def _print_module(part: SourceModule, target: Revision, syntax: SyntaxKind) -> tuple[str, set[str]]:
    """With the names, as the input has them, of the ops whose text changed."""
    source_map = part.source_map or SourceMap()
    printer = Printer(part.module, target, syntax, source_map)
    try:
        printed = printer.file()
    except Unprintable as error:
        message = f"it holds data in the {error.dialect} dialect's own binary encoding, which has no known text"
        remedy = "Write bytecode, which carries that data unchanged."
        raise BlockedError([in_file(part.module.name, message, remedy)]) from None
    return printed, {source_map.states[op].name for op in source_map.ops.keys() - printer.kept}


def _is_misreadable(printed: str, document: Document, changes: Container[str]) -> bool:
    return any(
        each.source_map is None or is_misreadable(printed, each.module, each.plan, changes)
        for each in modules_of(document)
    )
