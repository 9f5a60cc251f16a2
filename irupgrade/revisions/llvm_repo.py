"""Placing a commit of llvm-project among the steps, by what a clone's history says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from irupgrade.errors import InputError, UsageError

from .features import OLDEST
from .git import Repository
from .landings import GREP, Event, Message, follow
from .revision import Revision
from .stamp import revision_of_producer

_VERSION_FILES = ("cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt")
_VERSION_PART = re.compile(r"^\s*set\(LLVM_VERSION_(MAJOR|MINOR|PATCH|SUFFIX)\s*\"?([\w-]*)\"?\s*\)", re.MULTILINE)


class Change(Protocol):
    """What placing needs of a step."""

    @property
    def id(self) -> str: ...
    @property
    def release(self) -> int: ...
    @property
    def upstream(self) -> str: ...


@dataclass(frozen=True)
class Placement:
    revision: Revision
    landings: dict[str, list[str]]  # by step, the commits elsewhere in the clone that bring it, oldest first


def find_commit(repository: Repository, name: str) -> str:
    if commit := repository.resolve(name):
        return commit
    fetch = "The clone is shallow: `git fetch --unshallow`" if repository.is_shallow else "`git fetch`"
    raise UsageError(
        f"{repository.path} has no commit {name}, or more than one. {fetch} may bring it; if it is on a fork, fetch"
        " from that fork. Or give the build's *-opt executable, a saved profile or a release instead."
    )


def version_at(repository: Repository, commit: str) -> Revision | None:
    """The range that the version in the tree stands for. None if this is not llvm-project."""
    for path in _VERSION_FILES:
        if blob := repository.blob_at(commit, path):
            parts = dict(reversed(_VERSION_PART.findall(repository.texts([blob])[blob])))
            number = ".".join(parts.get(part, "0") for part in ("MAJOR", "MINOR", "PATCH"))
            if version := revision_of_producer(f"MLIR{number}{parts.get('SUFFIX', '')}"):
                return version
    return None


def place(repository: Repository, commit: str, steps: Sequence[Change]) -> Placement:
    version = version_at(repository, commit)
    if version is None:
        files = " nor ".join(_VERSION_FILES)
        raise InputError(f"{repository.path}: not llvm-project: at {commit[:12]} neither {files} sets LLVM's version")
    if version.oldest < OLDEST:
        raise UsageError(f"commit {commit[:12]} is from before LLVM {OLDEST}, the oldest that irupgrade knows")
    history = _History(repository, commit, version, {step.upstream for step in steps} - {""})
    found = {step.id: history.has(step.upstream, step.release) for step in steps}
    implied = {step.id: version.has_changes_of(step.release) for step in steps}
    revision = replace(
        version,
        name=commit[:12],
        commit=commit,
        taken=frozenset(step for step, has in found.items() if has and not implied[step]),
        missing=frozenset(step for step, has in found.items() if has is False and implied[step] is not False),
    )
    return Placement(revision, {step.id: history.landings_elsewhere(step.upstream) for step in steps})


class _History:
    """The messages that matter, from the start of the older release's development on. Each is read once."""

    def __init__(self, repository: Repository, commit: str, version: Revision, numbers: set[str]) -> None:
        self._repository, self._commit, self._version = repository, commit, version
        self._starts: dict[int, str | None] = {}
        start = self._start_of(version.oldest)
        ancestors = self._messages(numbers, commit, *([f"^{start}"] if start else []))
        since = [f"--max-age={repository.time_of(start)}"] if start else []
        messages = ancestors + self._messages(numbers, *since, "--all", f"^{commit}")
        self._ancestors = {message.commit for message in ancestors}
        self._events = {number: follow(number, messages) for number in numbers}

    def has(self, number: str, release: int) -> bool | None:
        """None if the history does not say."""
        own, others = self._split(number)
        if own:
            is_restored = any(event.has_change for event in others)
            if own[-1].has_change is False and not is_restored and self._was_released(own[-1].commit, release):
                return None  # the release has the change, so it came back under a message that does not say so
            return own[-1].has_change
        if not others or not others[0].has_change or not self._version.oldest <= release <= self._version.newest:
            return None
        if self._version.oldest == self._version.newest or self._is_cut_within(release):
            # A backport may have another number, and a shallow clone hides ancestors. What comes after is sure.
            is_ahead = (self._repository.is_ancestor(self._commit, each) for each in self.landings_elsewhere(number))
            return False if any(is_ahead) else None
        return False

    def landings_elsewhere(self, number: str) -> list[str]:
        return [event.commit for event in self._split(number)[1] if event.has_change]

    def _split(self, number: str) -> tuple[list[Event], list[Event]]:
        events = self._events.get(number, [])
        own = [event for event in events if event.commit in self._ancestors]
        return own, events[len(own) :]

    def _was_released(self, commit: str, release: int) -> bool:
        """Whether the main branch had `commit` when `release` branched from it."""
        repository = self._repository
        if tag := repository.resolve(_first_tag(release + 1)):
            return repository.is_ancestor(commit, tag)
        tips = repository.resolve_each([self._commit, "upstream/main", "origin/main", "main"]).values()
        return not self._is_past(commit, release) and any(
            self._is_past(tip, release) and repository.is_ancestor(commit, tip) for tip in tips
        )

    def _is_past(self, commit: str, release: int) -> bool:
        with suppress(InputError):  # a partial clone may lack the file
            return (version := version_at(self._repository, commit)) is not None and version.oldest >= release
        return False

    def _is_cut_within(self, release: int) -> bool:
        if not self._repository.is_shallow:
            return False
        start = self._start_of(release)
        return not start or bool(self._repository.run("rev-list", "--max-parents=0", self._commit, f"^{start}", "--"))

    def _start_of(self, release: int) -> str | None:
        """The ancestor with which work on `release` began."""
        if release not in self._starts:
            start = self._repository.resolve(_first_tag(release))
            if not start or not self._repository.is_ancestor(start, self._commit):
                start = None
                with suppress(InputError):  # a partial clone lacks the old files, and then more history is read
                    search = ["-1", "--format=%H", "--no-textconv", "--no-ext-diff", "--no-renames", "--no-color"]
                    search.append(f"-Sset(LLVM_VERSION_MAJOR {release - 1})")
                    start = self._repository.run("log", *search, self._commit, "--", *_VERSION_FILES).strip()
            self._starts[release] = start or None
        return self._starts[release]

    def _messages(self, numbers: Iterable[str], *commits: str) -> list[Message]:
        grep = "|".join([GREP, *filter(str.isalnum, numbers)])
        flags = ["--date-order", "--reverse", "--encoding=UTF-8", "--format=%x00%H %ct %ce%n%B%x00"]
        output = self._repository.run("rev-list", *flags, "-i", "-E", f"--grep={grep}", *commits, "--")
        messages = []
        for record in output.split("\0")[1::2]:
            head, _, text = record.partition("\n")
            commit, time, committer = head.split(" ", 2)
            messages.append(Message.parse(commit, int(time or 0), committer, text))
        return messages


def _first_tag(release: int) -> str:
    return f"refs/tags/llvmorg-{release}-init"
