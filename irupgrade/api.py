"""The library: all that the commands `up`, `down` and `check` do, and `load`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .checking.findings import Findings
from .consumers import DEFAULT_TIMEOUT, Tool
from .errors import InputError, UsageError
from .pipeline.input import Input, Source
from .pipeline.output import OutputKind
from .pipeline.report import FileUpgrade, Report
from .pipeline.request import Path, Request
from .pipeline.resolving import RevisionName, resolve_revision
from .pipeline.result import Result
from .pipeline.upgrade import upgrade_input

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = [
    "FileUpgrade",
    "Findings",
    "Report",
    "Result",
    "check",
    "check_all",
    "downgrade",
    "downgrade_all",
    "load",
    "upgrade",
    "upgrade_all",
]


def upgrade(
    source: Source,
    to: RevisionName = "latest",
    from_: RevisionName | None = None,
    *,
    versions: Mapping[str, str] | None = None,
    schemas: Iterable[Path] = (),
    llvm_repo: Path | None = None,
    reader: Tool | None = None,
    verify: Tool | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    strict: bool = False,
    lit: bool = False,
) -> Result:
    """Take MLIR to the revision `to`. `source` is a path, bytecode or text as bytes, or a Module of any bindings.

    `from_` is the revision that wrote it, and is detected when left out. `versions` asks for dialects' own versions,
    as `{"tosa": "1.0"}`. `schemas` are files that describe downstream dialects. `llvm_repo` is a checkout of
    llvm-project, to place a commit in. `reader` is the producer's own `*-opt`, for custom syntax that only it can read.
    `verify` is the consumer's, which then reads every output before it is handed over. `timeout` bounds each run of a
    tool, in seconds. With `strict`, what cannot be checked is a blocker, and not a warning. With `lit`, the
    CHECK, RUN and expected-* lines of a test are mended too. Raises `irupgrade.Error`.
    """
    request = Request.of(
        to,
        from_,
        versions=versions,
        schemas=schemas,
        llvm_repo=llvm_repo,
        reader=reader,
        verify=verify,
        timeout=timeout,
        strict=strict,
        lit=lit,
    )
    return Result(upgrade_input(Input.of(source), request))


def downgrade(source: Source, to: RevisionName, from_: RevisionName | None = None, **options: Any) -> Result:
    """`upgrade`, for a source that may be newer than `to` as well. It takes the same `options`."""
    request = Request.of(to, from_, downgrade=True, **options)
    return Result(upgrade_input(Input.of(source), request))


def load(source: Source, context: Any, from_: RevisionName | None = None, *, downgrade: bool = False) -> Any:
    """Upgrade MLIR to whichever LLVM the `ir.Context` is from, and return it as an `ir.Module` in that context.

    With `downgrade`, the source may be newer than that LLVM as well.
    """
    from .consumers.bindings import Bindings

    bindings, found = Bindings(context), Input.of(source)
    request = Request(bindings.probed(), None if from_ is None else resolve_revision(from_), downgrade=downgrade)
    return bindings.parse(upgrade_input(found, request).for_bindings(), found.name)


def check(source: Source, to: RevisionName = "latest", from_: RevisionName | None = None, **options: Any) -> Findings:
    """What keeps the revision `to` from reading `source` correctly as it is: an empty list if nothing does.

    The list also has the `verdict`. `options` are those of `upgrade`, except `reader`, and `allow_downgrade`. A
    source that cannot be read is a finding, and not an error.
    """
    from .checking.verdict import check_input, unreadable

    request = Request.of(to, from_, reader=None, downgrade=options.pop("allow_downgrade", False), **options)
    try:
        found = Input.of(source)
    except InputError as error:
        return unreadable(os.fsdecode(source) if isinstance(source, (str, os.PathLike)) else "", request.target, error)
    return check_input(found, request)


def check_all(
    paths: Path | Iterable[Path],
    to: RevisionName | Iterable[RevisionName] = "latest",
    from_: RevisionName | None = None,
    *,
    executor: Executor | None = None,
    **options: Any,
) -> list[Findings]:
    """`check` for files, folders and globs: one result for each file and target. `to` may be several, or a window.

    The work is done by `executor`, whose workers must see the files at the same paths, or else in this thread.
    """
    from .project.batch import check_files
    from .project.trees import Selection, find_files

    requests = Request.each(to, from_, reader=None, downgrade=options.pop("allow_downgrade", False), **options)
    return list(check_files(find_files(_absolute(paths), Selection()), requests, executor))


def upgrade_all(
    paths: Path | Iterable[Path],
    to: RevisionName = "latest",
    from_: RevisionName | None = None,
    *,
    output: Path | None = None,
    in_place: bool = False,
    emit: OutputKind | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> list[FileUpgrade]:
    """`upgrade` for files, folders and globs, either `in_place` or into the folder `output`, which mirrors the tree.

    A file that fails has an `error` in its result, and does not stop the others. `executor` is as for `check_all`.
    """
    from .project.batch import upgrade_files
    from .project.trees import Selection, destinations

    if in_place == (output is not None):
        raise UsageError("give either `output` or `in_place=True`")
    folder = None if output is None else os.path.abspath(output)
    pairs = destinations(_absolute(paths), Selection(), folder, emit)
    return list(upgrade_files(pairs, Request.of(to, from_, **options), emit, executor))


def downgrade_all(
    paths: Path | Iterable[Path], to: RevisionName, from_: RevisionName | None = None, **options: Any
) -> list[FileUpgrade]:
    """`upgrade_all`, for files that may be newer than `to` as well. It takes the same `options`."""
    return upgrade_all(paths, to, from_, downgrade=True, **options)


def _absolute(paths: Path | Iterable[Path]) -> list[str]:
    """Workers have a working directory of their own."""
    listed = [os.fsdecode(each) for each in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]
    return [each and os.path.abspath(each) for each in listed]
