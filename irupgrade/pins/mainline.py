"""The main branch of a clone of llvm-project, and where other commits lie in relation to it."""

from __future__ import annotations

from collections.abc import Collection
from datetime import datetime, timezone
from typing import Literal, NamedTuple

from irupgrade.errors import InputError, UsageError
from irupgrade.revisions.git import Commit, Repository
from irupgrade.revisions.project import is_upstream

_COMMITS_A_PAGE = 20_000

Where = Literal["main", "release", "fork", "ahead", "unconnected", "absent"]


class Location(NamedTuple):
    where: Where
    commit: str = ""
    base: str = ""  # the newest commit of the main branch that it has
    age: int = 0  # the commits that the main branch has had since `base`


def date_of(time: int) -> str:
    """In UTC, so that a day is the same for everyone."""
    try:
        return datetime.fromtimestamp(time, timezone.utc).date().isoformat()
    except (OverflowError, ValueError, OSError):
        raise InputError(f"a commit has the impossible time {time}") from None


class Mainline:
    def __init__(self, repository: Repository, branch: str | None = None) -> None:
        self.repository = repository
        names = [branch] if branch else self._likely_names()
        found = repository.resolve_each(names)
        if branch and not found:
            raise UsageError(f"{repository.path} has no branch {branch!r}")
        self.name = next(iter(found), "HEAD")
        self.tip = found.get(self.name) or repository.head()

    def locate(self, name: str) -> Location:
        commit = self.repository.resolve(name)
        if commit is None:
            return Location("absent")
        base = self.repository.merge_base(commit, self.tip)
        if base is None:
            return Location("unconnected", commit)
        if base == commit:
            return Location("main", commit, base, self.age_of(base))
        if base == self.tip:
            return Location("ahead", commit, base)
        return Location("release" if self._is_on_release_branch(commit) else "fork", commit, base, self.age_of(base))

    def age_of(self, commit: str) -> int:
        return int(self.repository.run("rev-list", "--count", self.tip, f"^{commit}", "--"))

    def descendants(self, commit: str) -> set[str]:
        """With the commit itself."""
        return {commit, *self.repository.run("rev-list", "--ancestry-path", self.tip, f"^{commit}", "--").split()}

    def spanning(self, commits: Collection[str]) -> list[Commit]:
        """Oldest first, from the first to the last of those `commits` that are on the branch."""
        line: list[Commit] = []
        unseen, start = set(commits), self.tip
        while unseen and start:
            page = self.repository.first_parents(start, f"-{_COMMITS_A_PAGE}")
            unseen.difference_update(commit.hash for commit in page)
            line += page
            start = page[-1].parent
        places = [place for place, commit in enumerate(line) if commit.hash in commits]
        return line[places[0] : places[-1] + 1][::-1] if places else []

    def _likely_names(self) -> list[str]:
        """A local `main` is often behind, and `origin` is often a fork."""
        listed = self.repository.run("config", "-z", "--get-regexp", r"^remote\..*\.url$", may_find_nothing=True)
        urls = dict(entry.partition("\n")[::2] for entry in listed.split("\0"))
        remotes = [key[len("remote.") : -len(".url")] for key, url in urls.items() if is_upstream(url)]
        return [*(f"{remote}/main" for remote in (*remotes, "upstream", "origin")), "main", "master"]

    def _is_on_release_branch(self, commit: str) -> bool:
        remote = self.name.rpartition("/")[0]
        branches = f"refs/remotes/{remote}/release/*.x" if remote else "refs/heads/release/*.x"
        patterns = ("refs/tags/llvmorg-*.*", branches)
        return bool(self.repository.run("for-each-ref", "--count=1", f"--contains={commit}", "--", *patterns))
