"""What `inspect` tells of the dialects that have versions of their own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from irupgrade.chain import all_steps, plan, run_chain
from irupgrade.chain.version import Version
from irupgrade.chain.versions import schemas_written, versioned_dialects, versions_of, with_versions
from irupgrade.errors import BlockedError
from irupgrade.ir import Module
from irupgrade.revisions import LATEST, Revision
from irupgrade.schema.front_ends import is_front_end

from .document import Document, modules_of
from .input import Input
from .origin import recorded_origin
from .source_versions import read_in_its_versions


class VersionFacts(NamedTuple):
    dialect: str
    written_in: str
    lowest: str  # that it can be taken to, in the latest release


def version_facts(source: Input, producer: Revision, dialects: Iterable[str]) -> Iterator[VersionFacts]:
    for dialect in sorted(set(dialects).intersection(versioned_dialects())):
        if not is_front_end(dialect):  # no schema tells their versions apart
            yield VersionFacts(dialect, _written_in(source, producer, dialect), _lowest(source, dialect))


def _written_in(source: Input, producer: Revision, dialect: str) -> str:
    versions, recorded = versions_of(dialect), recorded_origin(source)
    stamped = [each.name for each in (recorded.revision.versions if recorded else ()) if each.dialect == dialect]
    held = [each for each in versions if each.name in stamped] or [
        each for each in versions if each.is_held_by(producer)
    ]
    if not held:
        later = next((each for each in versions if each.first_release > producer.newest), None)
        earlier = [each for each in versions if each.first_release <= producer.newest]
        if later and earlier:
            return f"a state between {earlier[-1].name} and {later.name}"
        return f"a version before {later.name}" if later else f"a version after {versions[-1].name}"
    if any(each.schema for each in held):
        with suppress(BlockedError):
            names = _sources(source, dialect)
            held = [each for each in held if each.name in names] or held
    modules = _as_it_stands(source) if any(each.describe for each in held) else None
    described = {each.name: _described(each, modules) for each in held}
    text = " or ".join(filter(None, described.values())) or " or ".join(described)
    may_be_older = producer.oldest < versions[0].first_release and described.get(versions[0].name)
    return f"an older version, or {text}" if may_be_older else text


def _sources(source: Input, dialect: str) -> tuple[str, ...]:
    _, target = _read_for(source, {dialect: "latest"})
    return next(each.sources for each in target.versions if each.dialect == dialect)


def _lowest(source: Input, dialect: str) -> str:
    reason = ""
    for version in (each for each in versions_of(dialect) if each.is_held_by(Revision.release(LATEST))):
        try:
            return _described(version, _taken_to(source, {dialect: version.name})) or version.name
        except BlockedError as error:
            first = error.blockers[0]
            reason = ": ".join(filter(None, (first.op, first.message)))
    return f"none: {reason}"


def _described(version: Version, modules: list[Module] | None) -> str | None:
    """None if the version can tell that the modules are in another."""
    if not version.describe or modules is None:
        return version.name
    answers = [each for each in map(version.describe, modules) if each is not None]
    details = " and ".join(dict.fromkeys(filter(None, answers)))
    return (f"{version.name} ({details})" if details else version.name) if answers else None


def _as_it_stands(source: Input) -> list[Module] | None:
    with suppress(BlockedError):
        return _taken_to(source, {})
    return None


def _taken_to(source: Input, versions: dict[str, str]) -> list[Module]:
    document, target = _read_for(source, versions)
    readings = modules_of(document)
    with schemas_written(target):
        for each in readings:
            revision = each.origin.revision
            if revision.inferred:  # a look-alike would ask for --from, and has no bearing on the version
                revision = replace(revision, taken=frozenset(step.id for step in all_steps() if step.look_alike))
            steps = [step for step in plan(revision, target) if not revision.inferred or step.as_is != "misread"]
            if blockers := run_chain(each.module, steps, revision, target).blockers:
                raise BlockedError(blockers)
    return [each.module for each in readings]


def _read_for(source: Input, versions: dict[str, str]) -> tuple[Document, Revision]:
    """Anew each time, since the steps change what is read."""
    return read_in_its_versions(source, recorded_origin(source), with_versions(Revision.release(LATEST), versions))
