"""Reading text that no one release reads: that of a build between releases, or one that is partly upgraded."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from irupgrade import ir
from irupgrade.revisions import LATEST, OLDEST, Revision
from irupgrade.schema.detect import detect_revision

from .file_parser import MixedParser


@dataclass(frozen=True)
class Latitude:
    """How far a text may stray from the revision that it is said to be from."""

    up_to: int = OLDEST  # its ops may have been taken as far as this release already
    is_lenient: bool = False  # an op that no release reads is kept as text, and a chunk that expects errors is read
    left_alone: Collection[int] = ()  # the offsets of ops that are to be kept as text


def parse_mixed(
    source: ir.SourceText, revision: Revision | None, latitude: Latitude
) -> tuple[MixedParser, tuple[Revision, str]]:
    if revision is not None and not revision.inferred:
        first, last = revision.schema_releases[0], min(max(revision.newest, latitude.up_to), LATEST)
        return _parsed(source, list(range(first, last + 1)), revision, latitude), (revision, "as stated")
    parser = _parsed(source, list(range(OLDEST, LATEST + 1)), revision, latitude)
    # One build wrote it all, and that build has every change of the release before its newest form.
    floor = max([OLDEST, *(release - 1 for release in parser.module.read_as.values())])
    if any(parser.module.read_as.get(op, floor) < floor for op in parser.custom_ops):
        parser = _parsed(source, [*range(floor, LATEST + 1), *range(floor - 1, OLDEST - 1, -1)], revision, latitude)
    return parser, _detected(parser, floor)


def _parsed(source: ir.SourceText, releases: list[int], revision: Revision | None, latitude: Latitude) -> MixedParser:
    is_later = revision is not None and revision.newest > LATEST
    parser = MixedParser(source, releases, is_lenient=latitude.is_lenient or is_later, left_alone=latitude.left_alone)
    parser.is_from_later_build = is_later
    parser.file()
    return parser


def _detected(parser: MixedParser, floor: int) -> tuple[Revision, str]:
    module, written = parser.module, parser.source_map.ops
    implied = [op for op in module.root.walk() if op not in written]
    found, _ = detect_revision(module, [], judged={*parser.custom_ops, *implied})
    of_syntax = [module.read_as[op] for op in parser.custom_ops if op in module.read_as]
    dated = parser.source_map.dated
    oldest = min([floor, found.newest, *of_syntax, *(each.last or floor for each in dated)])
    newest = max([found.newest, *module.read_as.values(), *(each.first for each in dated)])
    return Revision(oldest, newest, inferred=True), "its ops are as several releases have them"
