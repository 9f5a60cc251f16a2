"""A project's LLVM pin, now and in the past, read from its git objects alone."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from irupgrade.errors import InputError, UsageError

from .git import Commit, Repository
from .pin_files import BAZEL_FILES, SCRIPTS_AND_LISTS, pins_in

_GITMODULES = ".gitmodules"
_LLVM_SUBMODULE = re.compile(r"(?:.*[/:])?(?:llvm|[^/]*llvm[-_]project[^/]*?)(?:\.git)?/?", re.IGNORECASE)
_UPSTREAM = re.compile(r"(?:.*[/:])?llvm/llvm-project(?:\.git)?/?|\.\./llvm-project(?:\.git)?", re.IGNORECASE)
_CHANGE = re.compile(r"([0-9a-f]{40,64})\0|:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0")
_SUBMODULE_MODE, _ABSENT_MODE = "160000", "000000"


@dataclass(frozen=True)
class Pin:
    """One stretch of a project's main line during which it pinned one commit."""

    commit: str  # as the project wrote it: a file may hold an abbreviation or a release's tag
    path: str
    is_submodule: bool
    fork_url: str  # where a submodule points, unless that is llvm-project itself
    first: Commit
    last: Commit


class _Entry(NamedTuple):
    mode: str
    hash: str


def is_upstream(url: str) -> bool:
    return bool(_UPSTREAM.fullmatch(url))


def pin_history(repository: Repository, pin_files: Iterable[str] = (), *, only_current: bool = False) -> list[Pin]:
    """Oldest first, along the first parents of HEAD. The last is the current pin, and without one this raises."""
    commits = repository.first_parents(repository.head(), *(["-1"] if only_current else []))[::-1]
    commits[0] = commits[0]._replace(parent="")
    named = [_inside_repository(path) for path in pin_files]
    pins = _Reader(repository, commits, named, BAZEL_FILES).pins()
    if not _is_current(pins, commits) and (found := _bazel_files_with_a_pin(repository, commits[-1].hash)):
        pins = _Reader(repository, commits, named, [*BAZEL_FILES, *found]).pins()
    if not _is_current(pins, commits):
        former = f" It had one in {pins[-1].path} until {pins[-1].last.hash[:12]}." if pins else ""
        raise InputError(
            f"{repository.path}: no LLVM pin at HEAD: no llvm-project submodule, no Bazel LLVM_COMMIT, and no commit in"
            f" {', '.join([*named, *SCRIPTS_AND_LISTS])}.{former} Name the file that holds it with the setting"
            " `pin-files`, or with --pin-file of `irupgrade pins`."
        )
    return pins


def staged_commit(repository: Repository, pin: Pin) -> str:
    """What the index has in the place of the current pin, which is what the next commit will pin."""
    staged = repository.staged_object(pin.path)
    if staged is None or pin.is_submodule:
        return staged or pin.commit
    text = repository.texts([staged])[staged]
    found = pins_in(text, is_bazel=pin.path.endswith((".bzl", ".bazel")) or pin.path in BAZEL_FILES)
    return found[0] if len(found) == 1 else pin.commit


def _is_current(pins: Sequence[Pin], commits: Sequence[Commit]) -> bool:
    return bool(pins) and pins[-1].last == commits[-1]


def _inside_repository(path: str) -> str:
    normal = posixpath.normpath(path.replace(os.sep, "/"))
    if not _is_inside(normal):
        raise UsageError(f"the pin file {path!r} must be a path from the top of the project's repository")
    return normal


def _is_inside(path: str) -> bool:
    return path.isprintable() and path.split("/")[0] not in ("", ".", "..")


def _bazel_files_with_a_pin(repository: Repository, commit: str) -> list[str]:
    search = ["-l", "-z", "--no-color", "--no-recurse-submodules", "-F", "LLVM_COMMIT", commit]
    found = repository.run("grep", *search, "--", "*.bzl", "*.bazel", may_find_nothing=True)
    return [name.partition(":")[2] for name in found.split("\0") if name]


class _Reader:
    def __init__(
        self, repository: Repository, commits: Sequence[Commit], named: Sequence[str], bazel: Sequence[str]
    ) -> None:
        self._repository, self._commits, self._named, self._bazel = repository, commits, named, bazel
        versions = {entry.hash for entry in _entries(self._changes([_GITMODULES])) if entry.mode != _ABSENT_MODE}
        repository.texts(versions)  # for its message, in a partial clone
        self._submodules = {blob: self._llvm_submodules(blob) for blob in versions}

    def pins(self) -> list[Pin]:
        submodules = sorted({path for each in self._submodules.values() for path in each})
        changes = self._changes([_GITMODULES, *self._named, *submodules, *SCRIPTS_AND_LISTS, *self._bazel])
        files = (entry.hash for entry in _entries(changes) if entry.mode not in (_SUBMODULE_MODE, _ABSENT_MODE))
        texts = self._repository.texts(files)
        pins: list[Pin] = []
        tree: dict[str, _Entry] = {}
        starts = [number for number, commit in enumerate(self._commits) if commit.hash in changes]
        for start, end in zip(starts, [*starts[1:], len(self._commits)], strict=False):
            first, last = self._commits[start], self._commits[end - 1]
            tree = {path: entry for path, entry in (tree | changes[first.hash]).items() if entry.mode != _ABSENT_MODE}
            if pin := self._pin_in(tree, texts, first, last):
                if pins and pins[-1].commit == pin.commit and pins[-1].last.hash == first.parent:
                    pin = replace(pin, first=pins.pop().first)
                pins.append(pin)
        return pins

    def _pin_in(self, tree: dict[str, _Entry], texts: dict[str, str], first: Commit, last: Commit) -> Pin | None:
        urls = self._submodules[tree[_GITMODULES].hash] if _GITMODULES in tree else {}
        for path in filter(tree.__contains__, (*self._named, *urls, *SCRIPTS_AND_LISTS, *self._bazel)):
            if tree[path].mode == _SUBMODULE_MODE:
                url = re.sub(r"//[^/]*@", "//", urls.get(path, ""))  # a URL may hold a token
                return Pin(tree[path].hash, path, True, "" if is_upstream(url) else url, first, last)
            found = pins_in(texts[tree[path].hash], is_bazel=path in self._bazel and path not in self._named)
            if len(found) == 1:
                return Pin(found[0], path, False, "", first, last)
            if last == self._commits[-1] and (found or path in self._named):
                holds = f"more than one commit: {', '.join(found)}" if found else "no commit hash"
                raise InputError(f"{self._repository.path}: {path} should hold the LLVM pin, and holds {holds}")
        return None

    def _changes(self, paths: Sequence[str]) -> dict[str, dict[str, _Entry]]:
        """By commit, the new state of those of `paths` that it changes."""
        pairs = "".join(f"{commit.hash} {commit.parent}".strip() + "\n" for commit in self._commits[1:])
        flags = ["--stdin", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none"]
        output = self._repository.run("--literal-pathspecs", "diff-tree", *flags, "--", *paths, stdin=pairs)
        oldest = self._commits[0].hash
        listed = self._repository.run("--literal-pathspecs", "ls-tree", "-r", "-z", oldest, "--", *paths)
        entries = re.findall(r"(\d+) \w+ (\w+)\t([^\0]*)\0", listed)
        changes = {oldest: {path: _Entry(mode, content) for mode, content, path in entries if path in paths}}
        current = changes[oldest]
        for commit, mode, content, path in _CHANGE.findall(output):
            if commit:
                current = changes[commit] = {}
            elif path in paths:
                current[path] = _Entry(mode, content)
        return changes

    def _llvm_submodules(self, blob: str) -> dict[str, str]:
        """URLs by path, with those called llvm-project first."""
        try:
            listed = self._repository.run("config", "--no-includes", "-z", "--list", "--blob", blob)
        except InputError:  # some commit has conflict markers in the file
            return {}
        values = dict(entry.partition("\n")[::2] for entry in listed.split("\0"))
        urls = {
            posixpath.normpath(path): values.get(key.removesuffix("path") + "url", "")
            for key, path in values.items()
            if key.endswith(".path")
        }
        return {
            path: url
            for path, url in sorted(urls.items(), key=lambda each: "llvm-project" not in " ".join(each))
            if _is_inside(path) and (path in self._named or any(map(_LLVM_SUBMODULE.fullmatch, (path, url))))
        }


def _entries(changes: dict[str, dict[str, _Entry]]) -> Iterator[_Entry]:
    return (entry for changed in changes.values() for entry in changed.values())
