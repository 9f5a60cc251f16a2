"""The folder that a corpus is written to. Nothing lands outside it, and nothing of the user's is overwritten."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from irupgrade.errors import OutputError
from irupgrade.ir.data import Data, open_data
from irupgrade.pipeline.atomic_write import write_file
from irupgrade.pipeline.manifest import MANIFEST_NAME, Entry, entries_in, manifest_text, sha256_of, spelling_of
from irupgrade.revisions import Revision

from .files import path_within

DESCRIPTION_NAME = "corpus_description.json"


class CorpusFolder:
    """What an earlier run took from the same `inputs` is replaced, and what it took from others is kept."""

    def __init__(self, path: str, inputs: Iterable[str]) -> None:
        if os.path.lexists(path) and not os.path.isdir(path):
            raise OutputError(f"cannot write a corpus to {path}: it is not a folder")
        self._path, self._real_path = path, os.path.realpath(path)
        self._before = entries_in(path)
        origins = set(map(self._origin, inputs))
        self.entries = {
            name: entry
            for name, entry in self._before.items()
            if entry.origin not in origins and os.path.isfile(self.path_of(name))
        }

    def path_of(self, name: str) -> str:
        path = os.path.join(self._path, name)
        if "\0" in name or not path_within(os.path.realpath(path), self._real_path):
            raise OutputError(f"{path} leads out of {self._path}: remove it, or choose another folder")
        return path

    def claim_description(self) -> None:
        """One that MLGO's own tools wrote lists modules that the manifest does not."""
        if not self._before and os.path.lexists(path := self.path_of(DESCRIPTION_NAME)):
            raise _in_the_way(path, "is not of this corpus")

    def free_name(self, name: str, suffixes: Sequence[str] = ("",)) -> str:
        """`name`, or failing that `name~2` and so on, such that the corpus holds it with none of the suffixes."""
        stem, extension = os.path.splitext(name)
        candidates = (name if number == 1 else f"{stem}~{number}{extension}" for number in count(1))
        return next(each for each in candidates if all(each + suffix not in self.entries for suffix in suffixes))

    def add(self, name: str, data: Data, origin: str, revision: Revision | None, line: int | None = None) -> None:
        path, sha256 = self.path_of(name), sha256_of(data)
        present = _hash_of_file(path)
        if present != sha256:
            if os.path.lexists(path) and not (name in self._before and present == self._before[name].sha256):
                what = "has changed since it was extracted" if name in self._before else "is not of this corpus"
                raise _in_the_way(path, what)
            self._write(name, data)
        spelling, detected = (spelling_of(revision), revision.inferred) if revision else (None, False)
        self.entries[name] = Entry(self._origin(origin), sha256, spelling, detected, line)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Ends by writing the manifest. After a failure that lists what was written, and all that there was."""
        try:
            yield
        except BaseException:
            if (entries := self._before | self.entries) != self._before:
                self._save(entries)
            raise
        for name, entry in self._before.items():
            if name not in self.entries and _hash_of_file(path := self.path_of(name)) == entry.sha256:
                os.unlink(path)
        self._save(self.entries)

    def _save(self, entries: dict[str, Entry]) -> None:
        self._write(MANIFEST_NAME, manifest_text(entries).encode())
        if modules := [name.removesuffix(".bc") for name in entries if name.endswith(".bc")]:
            # MLGO's tools refuse to merge descriptions that differ in any other key.
            self._write(DESCRIPTION_NAME, json.dumps({"has_thinlto": False, "modules": modules}, indent=2).encode())

    def _write(self, name: str, data: Data) -> None:
        path = self.path_of(name)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        except OSError as error:
            raise OutputError(f"cannot write {path}: {error.strerror}") from None
        write_file(path, [data])

    def _origin(self, path: str) -> str:
        """Relative, so that a corpus that is committed beside its sources is the same on every machine."""
        try:
            return os.path.relpath(path, self._path).replace(os.sep, "/")
        except ValueError:  # on another drive
            return os.path.abspath(path)


def _in_the_way(path: str, why: str) -> OutputError:
    return OutputError(f"{path} {why}, and would be overwritten: remove it, or choose another folder")


def _hash_of_file(path: str) -> str | None:
    return sha256_of(open_data(path)) if os.path.isfile(path) else None
