"""What an upgrade is asked to do, resolved once for any number of inputs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .chain.versions import with_versions
from .consumers import DEFAULT_TIMEOUT, Executable, Tool
from .resolving import RevisionName, resolve_revision
from .revisions import Revision

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Request:
    target: Revision
    stated: Revision | None = None
    reader: Executable | None = None
    verifier: Executable | None = None
    schemas: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        to: RevisionName,
        from_: RevisionName | None = None,
        *,
        versions: Mapping[str, str] | None = None,
        schemas: Iterable[Path] = (),
        llvm_repo: Path | None = None,
        reader: Tool | None = None,
        verify: Tool | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Request:
        return cls(
            with_versions(resolve_revision(to, timeout, llvm_repo), versions or {}),
            None if from_ is None else resolve_revision(from_, timeout, llvm_repo),
            None if reader is None else Executable(reader, timeout),
            None if verify is None else Executable(verify, timeout),
            tuple(map(os.path.abspath, schemas)),
        )
