"""A file format of a dialect's own, beside MLIR's text and bytecode. A file is in one of the dialect's versions."""

from __future__ import annotations

import pkgutil
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

from irupgrade import ir
from irupgrade.ir.data import Data


class FileVersion(NamedTuple):
    name: str  # of the dialect's version
    release: int  # the LLVM in whose forms the ops are read
    stated: str  # the file's own words for its version


class Serializer(Protocol):
    """Each raises one of irupgrade's errors for what it cannot do. `name` is the input's, for messages."""

    def identify(self, data: Data, name: str) -> FileVersion: ...

    def read(self, data: Data, name: str) -> ir.Module: ...

    def write(self, module: ir.Module, version: str) -> list[Data]: ...


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    suffix: str
    magic: bytes
    magic_offset: int = 0
    serializer: str  # the name of a module or an object, which is imported only for such a file

    def claims(self, name: str, head: bytes) -> bool:
        """The suffix counts too, so that a file with a damaged start is called damaged. Text is never claimed."""
        return b"\0" in head and (head.startswith(self.magic, self.magic_offset) or self.is_suffix_of(name))

    def is_suffix_of(self, path: str) -> bool:
        return path.lower().endswith(self.suffix)

    def load(self) -> Serializer:
        return cast("Serializer", pkgutil.resolve_name(self.serializer))
