"""Reading a local git repository: no network, no prompts, and none of its hooks or configured commands."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from irupgrade.errors import InputError, ToolError

_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false", "protocol.allow=never")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",  # a partial clone would fetch what it lacks
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "LC_ALL": "C",
}
# The other variables tie git to one repository. They are set when irupgrade runs in a hook.
_INHERITED = ("GIT_CONFIG_", "GIT_EXEC_PATH")
_OBJECT = re.compile(r"([0-9a-f]{40,64}) commit \d+")


class Commit(NamedTuple):
    hash: str
    time: int
    parent: str  # the first, if any


class Repository:
    """Callers pass git only hashes that `resolve` gave them, and paths after `--`, so nothing is taken as an option."""

    def __init__(self, path: str | os.PathLike[str], timeout: float) -> None:
        self.path, self._timeout = os.fsdecode(path), timeout
        if not os.path.isdir(self.path):
            raise InputError(f"{self.path}: {'not a' if os.path.exists(self.path) else 'no such'} folder")
        done = self._call(["rev-parse", "--is-inside-git-dir", "--git-dir", "--show-prefix"])
        if done.returncode:
            raise self._failure(done) if b"not a git repo" not in done.stderr else self._not_a_repository()
        is_in_git_dir, git_dir, prefix = (os.fsdecode(done.stdout) + "\n").split("\n")[:3]
        if prefix or (is_in_git_dir == "true" and not os.path.samefile(os.path.join(self.path, git_dir), self.path)):
            raise self._not_a_repository(", but a folder inside one. Give its top, or check out the submodule")

    @cached_property
    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository").strip() == "true"

    def head(self) -> str:
        if commit := self.resolve("HEAD"):
            return commit
        raise InputError(f"{self.path}: the repository has no commit at HEAD")

    def resolve(self, name: str) -> str | None:
        return self.resolve_each([name]).get(name)

    def resolve_each(self, names: Iterable[str]) -> dict[str, str]:
        """The full hash of each name that stands for exactly one commit here."""
        asked = [name for name in dict.fromkeys(names) if name.isprintable() and name.split() == [name]]
        done = self._call(["cat-file", "--batch-check"], "".join(f"{name}^{{commit}}\n" for name in asked))
        answers = done.stdout.decode("utf-8", "replace").splitlines()
        found = {name: each[1] for name, line in zip(asked, answers, strict=False) if (each := _OBJECT.fullmatch(line))}
        # Where a partial clone may not fetch, some versions of git stop at the first commit that it lacks.
        return found | self.resolve_each(asked[len(answers) + 1 :]) if len(answers) + 1 < len(asked) else found

    def first_parents(self, start: str, *limits: str) -> list[Commit]:
        """Newest first."""
        lines = self.run("rev-list", "--first-parent", "--timestamp", "--parents", *limits, start, "--").splitlines()
        return [Commit(words[1], int(words[0]), "".join(words[2:3])) for words in map(str.split, lines)]

    def time_of(self, commit: str) -> int:
        return self.first_parents(commit, "-1")[0].time

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.merge_base(older, newer) == older

    def merge_base(self, one: str, other: str) -> str | None:
        return self.run("merge-base", one, other, may_find_nothing=True).strip() or None

    def blob_at(self, commit: str, path: str) -> str | None:
        entry = self.run("--literal-pathspecs", "ls-tree", commit, "--", path).split()
        return entry[2] if entry[1:2] == ["blob"] else None

    def staged_object(self, path: str) -> str | None:
        """The blob or the submodule's commit in the index. For `git commit -a`, a hook is given another index."""
        of_hook = os.path.realpath(os.environ.get("GIT_INDEX_FILE") or os.curdir)
        git_dir = os.path.realpath(self.run("rev-parse", "--absolute-git-dir").removesuffix("\n"))
        index = {"GIT_INDEX_FILE": of_hook} if os.path.dirname(of_hook) == git_dir else {}
        listed = self._call(["--literal-pathspecs", "ls-files", "--stage", "--", path], environment=index)
        found = re.match(rb"\d+ (\w+) 0\t", listed.stdout)
        return found[1].decode() if found else None

    def texts(self, blobs: Iterable[str]) -> dict[str, str]:
        """Raises if the repository lacks one."""
        wanted = list(dict.fromkeys(blobs))
        output = self._call(["cat-file", "--batch"], "".join(f"{blob}\n" for blob in wanted)).stdout
        texts, at = {}, 0
        for blob in wanted:
            start = output.find(b"\n", at) + 1
            header = output[at:start].split()
            if len(header) != 3:
                raise InputError(
                    f"{self.path}: the contents of a file are not in this clone, and irupgrade does not fetch."
                    f" In a partial clone, `git cat-file -t {blob}` fetches this one, and"
                    " `git fetch --refetch --no-filter` all of them."
                )
            at = start + int(header[2]) + 1
            texts[blob] = output[start : at - 1].decode("utf-8-sig", "replace")
        return texts

    def run(self, *arguments: str, stdin: str = "", may_find_nothing: bool = False) -> str:
        done = self._call(arguments, stdin)
        if done.returncode and not (may_find_nothing and done.returncode == 1):
            raise self._failure(done)
        return done.stdout.decode("utf-8", "replace")

    def _call(
        self, arguments: Sequence[str], stdin: str = "", environment: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        kept = {key: value for key, value in os.environ.items() if key[:4] != "GIT_" or key.startswith(_INHERITED)}
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            return subprocess.run(
                ["git", "--no-pager", "-C", os.path.abspath(self.path), *settings, *arguments],
                input=stdin.encode(),
                capture_output=True,
                env={**kept, **_ENVIRONMENT, **(environment or {})},
                timeout=self._timeout,
            )
        except OSError as error:
            raise ToolError(f"cannot run git, which is needed to read {self.path}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise ToolError(f"git gave no answer about {self.path} in {self._timeout:g} s: see --timeout") from None

    def _failure(self, done: subprocess.CompletedProcess[bytes]) -> InputError:
        complaint = "\n  ".join(done.stderr.decode("utf-8", "replace").strip().splitlines()[:8])
        return InputError(f"{self.path}: git cannot read the repository\n  {complaint}")

    def _not_a_repository(self, more: str = "") -> InputError:
        return InputError(f"{self.path}: not a git repository{more}")
