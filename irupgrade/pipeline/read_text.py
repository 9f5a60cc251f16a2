"""From text to its modules, each with the revision that wrote it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain.registry import steps_near
from irupgrade.errors import InputError
from irupgrade.revisions import Revision
from irupgrade.text.files.chunks import are_one_module, expects_errors, is_left_alone, is_report, split_chunks
from irupgrade.text.files.mixed import Latitude
from irupgrade.text.files.releases import ParsedText, parse_text
from irupgrade.text.nodes.scanner import ParseError

from .document import Document, SourceModule, UnreadChunk
from .origin import Origin

_Parts = list[ParsedText | ir.SourceText]


def read_text(text: ir.SourceText, origin: Origin | None, latitude: Latitude | None = None) -> Document:
    latitude = latitude or Latitude()
    if origin is None:
        return _detected(text, latitude)
    if origin.is_presumed:
        return _presumed(text, origin, latitude)
    return _document(_parse(text, origin.revision, latitude), origin)


def _presumed(text: ir.SourceText, origin: Origin, latitude: Latitude) -> Document:
    """In a tree that is partly upgraded, a file's forms may rule out the source that the settings give."""
    with suppress(InputError):
        parts = _parse(text, origin.revision, latitude)
        if all(
            each.fits(origin.revision.newest) and not (each.is_mixed or each.overrules_origin)
            for each in parts
            if isinstance(each, ParsedText)
        ):
            return _document(parts, origin)
    with suppress(InputError):
        document = _detected(text, latitude)
        if not all(each.origin.allows(origin.revision) for each in document if isinstance(each, SourceModule)):
            return document
    return _document(_parse(text, origin.revision, latitude), origin)


def _detected(text: ir.SourceText, latitude: Latitude) -> Document:
    """One tool wrote the whole file, so what one chunk shows of its release holds for the others."""
    chunks = split_chunks(text)
    if len(chunks) == 1:
        return _document(_parse(text, None, latitude), None)
    alone: dict[ir.SourceText, ParsedText] = {}
    for chunk in (each for each in chunks if not is_left_alone(each)):
        with suppress(InputError):
            alone[chunk] = parse_text(chunk, None, latitude)
    origin = _common_origin([Origin(*each.detected) for each in alone.values()])
    if origin:  # a chunk that was read in another release's grammar has to be read again
        alone = {chunk: each for chunk, each in alone.items() if each.is_read_as(origin.revision.oldest)}
    return _document(_parse_chunks(text, chunks, origin.revision if origin else None, alone, latitude), origin)


def _common_origin(found: list[Origin]) -> Origin | None:
    if not found:
        return None
    first = max(found, key=lambda each: each.revision.oldest)
    last = min(found, key=lambda each: each.revision.newest)
    if first.revision.oldest > last.revision.newest:
        return None
    reason = "; ".join(dict.fromkeys([first.reason, last.reason]))
    return Origin(Revision(first.revision.oldest, last.revision.newest, inferred=True), reason)


def _parse(text: ir.SourceText, revision: Revision | None, latitude: Latitude) -> _Parts:
    chunks = split_chunks(text)
    if len(chunks) > 1:
        return _parse_chunks(text, chunks, revision, {}, latitude)
    if latitude.is_lenient:
        return [_parse_or_leave(text, revision, latitude)]
    if not expects_errors(text):
        return [parse_text(text, revision, latitude)]
    # A file that stands alone may expect its errors from a pass, and then is valid as it is.
    with suppress(InputError):
        return [text if "RUN:" in text.text else parse_text(text, revision, latitude)]
    return [text]


def _parse_or_leave(chunk: ir.SourceText, revision: Revision | None, latitude: Latitude) -> ParsedText | ir.SourceText:
    if is_report(chunk) or (expects_errors(chunk) and not latitude.is_lenient):
        return chunk
    try:
        return parse_text(chunk, revision, latitude)
    except ParseError as error:
        if not latitude.is_lenient:
            raise
        return chunk if expects_errors(chunk) else UnreadChunk(chunk, error)


def _parse_chunks(
    text: ir.SourceText,
    chunks: list[ir.SourceText],
    revision: Revision | None,
    known: dict[ir.SourceText, ParsedText],
    latitude: Latitude,
) -> _Parts:
    """A separator is only a comment to a tool that is not told to split, and may stand within a module."""
    try:
        parts = [known.get(each) or _parse_or_leave(each, revision, latitude) for each in chunks]
    except InputError:
        with suppress(InputError):
            return [parse_text(text, revision, latitude)]
        raise
    modules = [each.module for each in parts if isinstance(each, ParsedText)]
    has_unread = any(isinstance(each, UnreadChunk) for each in parts) and "split-input-file" not in text.text
    if has_unread or (len(modules) == len(parts) and are_one_module(modules, text.text)):
        with suppress(InputError):
            return [parse_text(text, revision, latitude)]
    return parts


def _document(parts: _Parts, origin: Origin | None) -> Document:
    return [module_of(each, origin) if isinstance(each, ParsedText) else each for each in parts]


def module_of(parsed: ParsedText, origin: Origin | None) -> SourceModule:
    if origin is None or parsed.overrules_origin:
        origin = Origin(*parsed.detected)
    revision = _settled_by_syntax(origin.revision, parsed)
    if parsed.is_mixed and revision.inferred:  # some of its ops may be older than the other chunks
        revision = replace(revision, oldest=min(revision.oldest, parsed.release))
    unread = tuple(parsed.unread.values())
    return SourceModule(parsed.module, replace(origin, revision=revision), source_map=parsed.source_map, unread=unread)


def _settled_by_syntax(revision: Revision, parsed: ParsedText) -> Revision:
    """Where custom syntax names what a look-alike numbers, the ops have the form of the release they were read as."""
    if revision.oldest == revision.newest or not parsed.custom_ops:
        return revision
    custom = set(parsed.custom_ops)
    generic = {op.name for op in parsed.module.root.walk() if op not in custom}
    only_custom = {op.name for op in custom} - generic
    pending = {
        step.id
        for step in steps_near({name.partition(".")[0] for name in only_custom})
        if step.named_in_syntax
        and not only_custom.isdisjoint(step.op_names)
        and generic.isdisjoint(step.op_names)
        and revision.has(step.id, step.release) is None
        and parsed.release < step.release
    }
    return replace(revision, missing=revision.missing | pending)
