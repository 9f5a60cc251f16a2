"""What the dialect's `FileFormat` loads: telling a file's version, reading it, and writing one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from irupgrade import ir
from irupgrade.chain.versions import versions_of
from irupgrade.errors import BlockedError, InputError
from irupgrade.ir.data import Data
from irupgrade.ir.findings import in_file
from irupgrade.schema.file_format import FileVersion

from .decoding import Buffer, decode, read_version
from .encoding import encode
from .layout import Damaged, Layout, Unsupported
from .layout_0_80 import LAYOUT_0_80
from .layout_1 import LAYOUT_1_0, LAYOUT_1_1
from .reader import ModuleReader
from .writer import ModuleWriter


def identify(data: Data, name: str) -> FileVersion:
    layout, stated = _layout_of(data, name)
    return FileVersion(layout.version, layout.release, stated)


def read(data: Data, name: str) -> ir.Module:
    layout, _ = _layout_of(data, name)
    with _reported(name):
        return ModuleReader(decode(data, layout), Buffer(data), layout, name).read()


def write(module: ir.Module, version: str) -> list[Data]:
    layout = next((each for each in _layouts() if each.version == version), None)
    with _reported(module.name):
        if layout is None:
            raise Unsupported(f"the `.tosa` format of TOSA {version} is not known", "Write MLIR.")
        return encode(ModuleWriter(module, layout).write(), layout)


def _layouts() -> list[Layout]:
    """A package that declares a version may bring its layout."""
    brought = [each.file_layout for each in versions_of("tosa") if isinstance(each.file_layout, Layout)]
    return [LAYOUT_0_80, LAYOUT_1_0, LAYOUT_1_1, *brought]


def _layout_of(data: Data, name: str) -> tuple[Layout, str]:
    with _reported(name):
        major, minor, patch, is_draft = read_version(data)
    stated = f"{major}.{minor}.{patch}{' draft' * is_draft}"
    known = {numbers: each for each in _layouts() for numbers in (*each.also_reads, each.numbers[:2])}
    if (major, minor) not in known:
        names = ", ".join(f"{major}.{minor}" for major, minor in known)
        raise InputError(f"{name}: it is in TOSA {stated}, whose file format is not known. Known versions: {names}")
    return known[major, minor], stated


@contextmanager
def _reported(name: str) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise InputError(f"{name}: the `.tosa` file is truncated or damaged: {error}") from None
    except Unsupported as error:
        raise BlockedError([in_file(name, error.message, error.remedy)]) from None
