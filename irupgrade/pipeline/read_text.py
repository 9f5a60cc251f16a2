"""From a text input to its modules, each with the revision that wrote it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.revisions import STAMP_COMMENT, STAMP_PREFIX, Revision, revision_of_stamp
from irupgrade.text.files.chunks import expects_errors, split_chunks
from irupgrade.text.files.releases import parse_text

from .look_alikes import settled_by_syntax
from .read import STAMPED, Document, Input, Origin, SourceModule, reconcile


def read_text(source: Input, stated: Revision | None) -> Document:
    text = source.text()
    stamp = STAMP_COMMENT.search(text.text) if STAMP_PREFIX in text.text else None
    recorded = stamp and Origin(revision_of_stamp(stamp[1]), STAMPED, is_recorded=True)
    origin, chunks = reconcile(source, recorded, stated), split_chunks(text)
    if len(chunks) > 1:
        try:
            return _read_chunks(chunks, origin or _common_origin(chunks))
        except InputError:
            # Such a line is only a comment to a tool that is not told to split, and may stand within a module.
            with suppress(InputError):
                return [_read_module(text, origin)]
            raise
    if not expects_errors(text):
        return [_read_module(text, origin)]
    # A file that stands alone may expect its errors from a pass, and then is valid as it is.
    with suppress(InputError):
        return [text if "RUN:" in text.text else _read_module(text, origin)]
    return [text]


def _read_chunks(chunks: list[ir.SourceText], origin: Origin | None) -> Document:
    return [chunk if expects_errors(chunk) else _read_module(chunk, origin) for chunk in chunks]


def _common_origin(chunks: list[ir.SourceText]) -> Origin | None:
    """One tool wrote the whole file, so what one chunk shows of its release holds for the others."""
    found = []
    for chunk in chunks:
        with suppress(InputError):
            found += [] if expects_errors(chunk) else [_read_module(chunk, None).origin]
    if not found:
        return None
    first, last = max(found, key=lambda each: each.revision.oldest), min(found, key=lambda each: each.revision.newest)
    if first.revision.oldest > last.revision.newest:
        return None
    reason = "; ".join(dict.fromkeys([first.reason, last.reason]))
    return Origin(Revision(first.revision.oldest, last.revision.newest, inferred=True), reason)


def _read_module(text: ir.SourceText, origin: Origin | None) -> SourceModule:
    parsed = parse_text(text, origin.revision if origin else None)
    origin = origin or Origin(*parsed.detected)
    origin = replace(origin, revision=settled_by_syntax(origin.revision, parsed))
    return SourceModule(parsed.module, origin, source_map=parsed.source_map)
