"""A corpus's manifest: where each file came from, which revision wrote it, and its hash."""

from __future__ import annotations

import json
import os
import stat
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from irupgrade.errors import InputError
from irupgrade.ir.data import Data, pieces
from irupgrade.revisions import STAMP_PREFIX, Revision, revision_of_stamp, stamp_of
from irupgrade.revisions.profile import known_build

from .input import Input

MANIFEST_NAME = "irupgrade-corpus.json"

_FORMAT_VERSION = 1
_STAMP_HEAD = f"{STAMP_PREFIX}1 revision="  # a revision is spelled as it is in a stamp
_REMEDY = "Restore it, or delete it and extract again. `--from` does without it."


class Entry(NamedTuple):
    origin: str
    sha256: str
    revision: str | None = None
    detected: bool = False  # nobody stated the revision: the origin shows it
    line: int | None = None  # where a chunk starts in its origin


def sha256_of(data: Data) -> str:
    from hashlib import sha256  # slow to import, and only a corpus needs it

    digest = sha256()
    for piece in pieces(data):
        digest.update(piece)
    return digest.hexdigest()


def spelling_of(revision: Revision) -> str:
    return revision.name if known_build(revision.name) else stamp_of(revision).removeprefix(_STAMP_HEAD)


def manifest_text(entries: Mapping[str, Entry]) -> str:
    """One file a line, so that changes read well in a review."""
    lines = []
    for name, entry in sorted(entries.items()):
        fields = {key: value for key, value in entry._asdict().items() if value or key == "revision"}
        lines.append(f"{json.dumps(name)}: {json.dumps(fields)}")
    return f'{{"format": {_FORMAT_VERSION}, "files": {{\n' + ",\n".join(lines) + "\n}}\n"


def entries_in(folder: str) -> dict[str, Entry]:
    """By their paths within the folder, with `/` as the separator. A folder without a manifest has none."""
    path = os.path.join(folder, MANIFEST_NAME)
    return {name: _entry(path, name, record) for name, record in _records(path).items()}


def revision_in_manifest(source: Input) -> Revision | None:
    """What a manifest says wrote the file, unless that is only what the file shows by itself."""
    revision, is_chunk = listed_revision(source)
    return revision if revision and (is_chunk or not revision.inferred) else None


def listed_revision(source: Input) -> tuple[Revision | None, bool]:
    """The file's revision by a manifest in its folder or above it, and whether it is a chunk of its origin.

    A file that has changed since may have been upgraded, so what was said of it no longer holds.
    """
    for path, name, record in _listings(source.name):
        entry = _entry(path, name, record)
        if entry.revision is not None and _is_unchanged(source, entry.sha256):
            try:
                revision = known_build(entry.revision) or revision_of_stamp(_STAMP_HEAD + entry.revision)
            except InputError:
                raise InputError(f"{path}: the revision of {name}, {entry.revision!r}, is not known") from None
            return replace(revision, inferred=entry.detected), entry.line is not None
    return None, False


def _listings(file: str) -> Iterator[tuple[str, str, Any]]:
    """The manifests that list a file, nearest first, each with its name for the file and its record of it."""
    if not os.path.isfile(file):  # the input is bytes, a module or a pipe
        return
    for place in dict.fromkeys([os.path.abspath(file), os.path.realpath(file)]):
        folder, name = os.path.split(place)
        while True:
            path = os.path.join(folder, MANIFEST_NAME)
            if name in (records := _records(path)):
                yield path, name, records[name]
            folder, parent = os.path.split(folder)
            if not parent:
                break
            name = f"{parent}/{name}"


def _is_unchanged(source: Input, sha256: str) -> bool:
    if sha256_of(source.data) == sha256:
        return True
    if source.is_bytecode:
        return False
    text = bytes(source.data).replace(b"\r\n", b"\n")  # Git may have converted the line ends
    return sha256 in (sha256_of(text), sha256_of(text.replace(b"\n", b"\r\n")))


def _records(path: str) -> Mapping[str, Any]:
    try:
        status = os.stat(path)
    except OSError:
        return {}
    return _load(path, (status.st_ino, status.st_mtime_ns, status.st_size)) if stat.S_ISREG(status.st_mode) else {}


@lru_cache(maxsize=8)
def _load(path: str, _state: tuple[int, ...]) -> Mapping[str, Any]:
    """Read once for all the inputs of a run, and again when its state has changed."""
    try:
        with open(path, "rb") as file:
            document = json.load(file)
        if document["format"] != _FORMAT_VERSION:
            raise InputError(f"{path}: manifest format {document['format']!r} is not known to this irupgrade")
        if isinstance(records := document["files"], dict):
            return records
        problem = "`files` is not an object"
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        problem = str(error)
    except (LookupError, TypeError, RecursionError):
        problem = "it lacks `format` or `files`"
    raise InputError(f"{path}: the manifest is damaged: {problem}\n  {_REMEDY}")


def _entry(path: str, name: str, record: Any) -> Entry:
    match record:
        case {"origin": str(origin), "sha256": str(sha256), "revision": str() | int() | None as revision}:
            spelling = None if revision is None else str(revision)
            return Entry(origin, sha256, spelling, record.get("detected") is True, record.get("line"))
    raise InputError(f"{path}: the manifest is damaged: {name} lacks `origin`, `sha256` or `revision`\n  {_REMEDY}")
