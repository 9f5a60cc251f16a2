"""What is asked of a run, by flags and by the project's settings. A flag wins."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from irupgrade.chain.versions import find_version
from irupgrade.errors import UsageError
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.revisions import LATEST
from irupgrade.schema.registry import file_formats

from .settings import chosen_settings
from .trees import Selection, matcher


class Project:
    def __init__(self, flags: dict[str, Any]) -> None:
        self._flags, self.settings = flags, chosen_settings(flags["config"], flags["no_config"])
        self.jobs: int | None = flags["jobs"]
        self.strict: bool = self.settings.strict if flags["strict"] is None else flags["strict"]

    def requests(self, to: Sequence[str], *, downgrade: bool = False, **tools: str | None) -> list[Request]:
        """One for each target."""
        flags, settings = self._flags, self.settings
        versions = {**dict(settings.dialect_versions), **_versions(flags["dialect_versions"], flags["tosa"])}
        targets = to or settings.target or _release_for_files(versions)
        if not targets:
            raise UsageError("Missing option '--to', and no settings give a `target`.")
        repo, timeout = flags["llvm_repo"] or settings.llvm_repo, flags["timeout"]
        requests = Request.each(
            targets,
            flags["from_"],
            versions=versions,
            schemas=flags["schemas"] or settings.schemas,
            llvm_repo=repo,
            pin_files=settings.pin_files,
            timeout=timeout,
            strict=self.strict,
            downgrade=downgrade,
            lit=settings.lit if flags["lit"] is None else flags["lit"],
            **tools,
        )
        if flags["from_"] is not None or settings.source is None:
            return requests
        presumed = resolve_revision(settings.source, timeout, repo, settings.pin_files)
        return [replace(each, presumed=presumed) for each in requests]

    def selection(self) -> Selection:
        matchers = {
            key: matcher(self._flags[key], os.curdir) if self._flags[key] else matcher(patterns, self.settings.root)
            for key, patterns in (("include", self.settings.include), ("exclude", self.settings.exclude))
            if self._flags[key] or patterns
        }
        return Selection(**matchers)


def _release_for_files(versions: Mapping[str, str]) -> list[str]:
    """A dialect's own files name no LLVM, so their version is target enough: the newest release that holds it."""
    asked = [
        (name, each.rpartition(":")[2].strip().lower()) for name, each in versions.items() if name in file_formats()
    ]
    found = [find_version(dialect, name) for dialect, name in asked]
    return [str(min((each and each.last_release) or LATEST for each in found))] if found else []


def _versions(pairs: Sequence[str], tosa: str | None) -> dict[str, str]:
    versions = {} if tosa is None else {"tosa": tosa}
    for pair in pairs:
        name, _, version = pair.partition("=")
        if not name or not version:
            raise UsageError(f"--dialect-version takes NAME=VERSION, and not {pair!r}")
        if versions.setdefault(name, version) != version:
            raise UsageError(f"two versions of {name!r} are given")
    return versions
