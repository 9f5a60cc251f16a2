"""The library: `upgrade`, which is all that the `up` command does, and `load`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .consumers import DEFAULT_TIMEOUT, Tool
from .reading import Input, Source
from .request import Path, Request
from .resolving import RevisionName, resolve_revision
from .result import Result
from .upgrading import upgrade_input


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
) -> Result:
    """Take MLIR to the revision `to`. `source` is a path, bytecode or text as bytes, or a Module of any bindings.

    `from_` is the revision that wrote it, and is detected when left out. `versions` asks for dialects' own versions,
    as `{"tosa": "1.0"}`. `schemas` are files that describe downstream dialects. `llvm_repo` is a checkout of
    llvm-project, to place a commit in. `reader` is the producer's own `*-opt`, for custom syntax that only it can read.
    `verify` is the consumer's, which then reads every output before it is handed over. `timeout` bounds each run of a
    tool, in seconds. Raises `irupgrade.Error`.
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
    )
    return upgrade_input(Input.of(source), request)


def load(source: Source, context: Any, from_: RevisionName | None = None) -> Any:
    """Upgrade MLIR to whichever LLVM the `ir.Context` is from, and return it as an `ir.Module` in that context."""
    from .consumers.bindings import Bindings

    bindings, found = Bindings(context), Input.of(source)
    request = Request(bindings.probed(), None if from_ is None else resolve_revision(from_))
    return bindings.parse(upgrade_input(found, request)._for_bindings(), found.name)
