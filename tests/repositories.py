"""Real git repositories for tests, written in one run of `git fast-import`."""

import os
import subprocess
from typing import NamedTuple

START = 1_735_689_600  # 2025-01-01, at midnight in UTC
HOUR = 3600
UPSTREAM = "https://github.com/llvm/llvm-project.git"
_ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
_ENVIRONMENT |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


class Submodule(NamedTuple):
    commit: str


def git(path, *arguments, stdin=""):
    command = ["git", "-C", str(path), *map(str, arguments)]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, env=_ENVIRONMENT, check=True)
    return done.stdout.decode().strip()


def version(major, minor=0, suffix="git", path="cmake/Modules/LLVMVersion.cmake"):
    parts = {"MAJOR": major, "MINOR": minor, "PATCH": 0, "SUFFIX": suffix}
    return {path: "".join(f"  set({f'LLVM_VERSION_{name} {value}'.strip()})\n" for name, value in parts.items())}


def submodule(commit, path="externals/llvm-project", url=UPSTREAM):
    return {".gitmodules": f'[submodule "llvm"]\n\tpath = {path}\n\turl = {url}\n', path: Submodule(commit)}


def clone(source, destination, *flags):
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source, "clone", "-q", *flags, source.as_uri(), destination)
    return destination


class History:
    """A bare repository. Commits are an hour apart, and `history[name]` is the hash of the one with that name."""

    def __init__(self, path, time=START):
        self.path, self._time, self._pending, self._marks = path, time, [], {}
        self._hashes, self._tips = {}, {}
        path.mkdir(parents=True)
        git(path, "init", "-q", "--bare", "--template=", "--initial-branch=main")

    def commit(
        self, name, message="", files=(), *, branch="main", parent=None, merge=None, hours=1, by="a@example.org"
    ):
        """In `files`, None deletes one."""
        self._time += hours * HOUR
        self._marks[name] = mark = f":{len(self._marks) + 1}"
        lines = [f"commit refs/heads/{branch}", f"mark {mark}", f"committer Test <{by}> {self._time} +0000"]
        lines.append(_data(message or name))
        for word, other in (("from", parent or self._tips.get(branch)), ("merge", merge)):
            lines += [f"{word} {self._marks[other]}"] if other else []
        for path, content in dict(files).items():
            if isinstance(content, Submodule):
                lines.append(f"M 160000 {content.commit} {path}")
            else:
                lines.append(f"D {path}" if content is None else f"M 100644 inline {path}\n{_data(content)}")
        self._tips[branch] = name
        self._pending += lines
        return self

    def done(self):
        marks = self.path / "marks"
        flags = ["--quiet", f"--import-marks-if-exists={marks}", f"--export-marks={marks}"]
        git(self.path, "fast-import", *flags, stdin="\n".join(self._pending) + "\n")
        self._pending.clear()
        self._hashes = dict(map(str.split, marks.read_text().splitlines()))
        return self

    def __getitem__(self, name):
        if self._pending:
            self.done()
        return self._hashes[self._marks[name]]

    def __fspath__(self):
        return str(self.done().path if self._pending else self.path)

    __str__ = __fspath__


def _data(text):
    return f"data {len(text.encode())}\n{text}"
