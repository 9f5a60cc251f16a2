"""Files in a format of a dialect's own. They name a version of the dialect, and no LLVM."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain.versions import find_version, versions_of
from irupgrade.errors import BlockedError
from irupgrade.ir.data import Data
from irupgrade.ir.findings import in_file
from irupgrade.revisions import DialectVersion, Revision
from irupgrade.schema.registry import file_formats

from .document import Document, SourceModule
from .input import Input
from .request import Request


def dialect_by_suffix(path: str) -> str | None:
    return next((name for name, format in file_formats().items() if format.is_suffix_of(path)), None)


def version_in(target: Revision, dialect: str) -> str | None:
    return next((each.name for each in target.versions if each.dialect == dialect), None)


def in_any_release_of_its_version(source: Input, request: Request) -> Request:
    """Such a file is not newer than a target that holds its version, whichever release's forms it is read in."""
    own = source.own_file
    version = own and find_version(own.dialect, own.version.name)
    if own and version and version.is_held_by(request.target) and own.version.release > request.target.oldest:
        return replace(request, downgrade=True)
    return request


def with_a_version(dialect: str, source: Input, request: Request) -> Request:
    """If none is asked for, it is the one nearest to the input's that the target holds."""
    target, own = request.target, source.own_file
    if version_in(target, dialect):
        return request
    versions = versions_of(dialect)
    held = [each for each in versions if each.is_held_by(target)]
    if not held:
        message = f"a `{file_formats()[dialect].suffix}` file is in one version of {dialect}, and {target} holds none"
        raise BlockedError([in_file(source.name, message, "Give the version, and leave out --to.")])
    start = next((at for at, each in enumerate(versions) if own and each.name == own.version.name), 0)
    nearest = next((each for each in held if each in versions[start:]), held[-1])
    asked = sorted([*target.versions, DialectVersion(dialect, nearest.name)])
    return replace(request, target=replace(target, versions=tuple(asked)))


def write_own_file(dialect: str, version: str, document: Document, name: str) -> list[Data]:
    format = file_formats()[dialect]
    part, *others = document or [ir.SourceText(name, "")]
    if others or not isinstance(part, SourceModule):
        raise BlockedError([in_file(name, f"it is not one module, as a `{format.suffix}` file is", "Write MLIR.")])
    return format.load().write(part.module, version)
