"""From an input to a module and the revision that wrote it."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from irupgrade import ir
from irupgrade.bytecode import MAGIC, BytecodeReader, read_header
from irupgrade.errors import InputError, UsageError
from irupgrade.ir.data import Data, open_data
from irupgrade.ir.limits import TooLarge
from irupgrade.revisions import ANY_REVISION, STAMP_PREFIX, Revision, revision_of_producer
from irupgrade.schema.detect import detect_revision
from irupgrade.text.nodes.source_map import SourceMap


class HasOperation(Protocol):
    """A `Module` or an `Operation` of any MLIR bindings."""

    @property
    def operation(self) -> object: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | HasOperation

STAMPED = "irupgrade's stamp"

_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_OTHER_FORMATS = {
    b"BC\xc0\xde": "LLVM bitcode",
    b"PK\x03\x04": "a zip archive",
    b"\x1f\x8b": "compressed with gzip",
    b"\x7fELF": "an ELF binary",
    b"version https://git-lfs": "a Git LFS pointer, and `git lfs pull` fetches the file",
}
_RECURSION_LIMIT = 12 * ir.MAX_NESTING


@contextmanager
def deep_recursion(name: str) -> Iterator[None]:
    """Python's default limit is far below the nesting that we allow. It is never lowered, for other threads' sake."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    try:
        yield
    except RecursionError:
        raise InputError(f"{name}: attributes, types or regions are nested too deep") from None
    except TooLarge as error:
        raise InputError(f"{name}: {error}") from None


@dataclass(frozen=True)
class Input:
    name: str
    data: Data

    @classmethod
    def of(cls, source: Source, name: str = "<bytes>") -> Input:
        if isinstance(source, (bytes, bytearray, memoryview)):
            return cls(name, bytes(source))
        if not isinstance(source, (str, os.PathLike)):
            from irupgrade.consumers.bindings import serialized

            if data := serialized(source):
                return cls("<module>", data)
            raise UsageError(f"the source must be a path, bytes or a Module, not {type(source).__name__}")
        path = os.fsdecode(source)
        if "\n" in path or "\0" in path:
            raise UsageError("a str is always a path: pass MLIR text as bytes")
        return cls(path, open_data(path))

    @property
    def is_bytecode(self) -> bool:
        return self.data[: len(MAGIC)] == MAGIC

    def text(self) -> ir.SourceText:
        head = self.data[:1024]
        encoding = next((each for mark, each in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), "utf-8")
        kind = "a TensorFlow Lite model" if head[4:8] == b"TFL3" else None
        kind = next((each for magic, each in _OTHER_FORMATS.items() if head.startswith(magic)), kind)
        if kind or (b"\0" in head and encoding != "utf-16"):
            raise InputError(f"{self.name}: not MLIR: it is {kind or 'neither text nor MLIR bytecode'}")
        try:
            decoded = bytes(self.data).decode(encoding, "strict" if encoding == "utf-16" else "surrogateescape")
        except UnicodeError:
            raise InputError(f"{self.name}: the UTF-16 text is truncated or damaged") from None
        if not decoded or decoded.isspace():
            raise InputError(f"{self.name}: the file is empty")
        return ir.SourceText(self.name, decoded)


@dataclass(frozen=True)
class Origin:
    """A source revision, and how it is known."""

    revision: Revision
    reason: str
    is_recorded: bool = False  # the file itself says so


@dataclass
class SourceModule:
    module: ir.Module
    origin: Origin
    ambiguous: dict[str, int] = field(default_factory=dict)  # see BytecodeReader.read_properties
    source_map: SourceMap | None = None  # of text


Document = list[SourceModule | ir.SourceText]
"""A file's modules. Text may hold several, and among them chunks that a test expects to be wrong, which stay text."""


def recorded_origin(producer: str) -> Origin | None:
    revision = revision_of_producer(producer)
    if revision is None:
        return None
    if producer.startswith(STAMP_PREFIX):
        return Origin(revision, STAMPED, is_recorded=True)
    between = "" if revision.oldest == revision.newest else ", a build between releases"
    return Origin(revision, f"the producer is {producer}{between}", is_recorded=True)


def read(source: Input, stated: Revision | None = None) -> Document:
    """`stated` is what the user says wrote the file."""
    if source.is_bytecode:
        return [read_bytecode(source, stated)]
    from .read_text import read_text  # slow to import

    return read_text(source, stated)


def read_bytecode(source: Input, stated: Revision | None, choices: Mapping[str, int] | None = None) -> SourceModule:
    recorded = recorded_origin(read_header(source.data, source.name).producer)
    origin = reconcile(source, recorded, stated)
    reader = BytecodeReader(source.data, source.name)
    near = (recorded.revision if recorded else ANY_REVISION).schema_releases
    likely = stated.newest if stated and stated.is_release else None
    producer = Revision(near[0], near[-1], inherent_names=stated.inherent_names if stated else {})
    ambiguous = reader.read_properties(producer, likely, choices)
    return SourceModule(reader.module, origin or Origin(*detect_revision(reader.module, [])), ambiguous)


def reconcile(source: Input, recorded: Origin | None, stated: Revision | None) -> Origin | None:
    if stated is None:
        return recorded
    if recorded and not recorded.revision.oldest <= stated.newest <= recorded.revision.newest:
        raise UsageError(f"{source.name} is from {recorded.revision} ({recorded.reason}), not from {stated}")
    if not stated.is_release:
        return Origin(stated, "as stated", is_recorded=bool(recorded))
    if recorded and recorded.revision.span != stated.span:
        # The build is still one between releases: the steps that recognise their input must all get to look.
        return Origin(Revision(stated.oldest, stated.newest, inferred=True), "as stated", is_recorded=True)
    return recorded or Origin(stated, "as stated")
