"""From the paths, folders and globs that a user gives to files, in a stable order."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from irupgrade.errors import InputError, UsageError
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.own_files import dialect_by_suffix

SUFFIXES = (".mlir", ".mlirbc")

Matcher = Callable[[str], bool]


class File(NamedTuple):
    """`base` is the folder that it was found through. With a `problem`, it is something that could not be listed."""

    path: str
    base: str = ""
    problem: str = ""

    def open(self) -> Input:
        if self.problem:
            raise InputError(f"{self.path}: {self.problem}")
        return Input.of(self.path)


def _has_known_suffix(path: str) -> bool:
    return path.lower().endswith(SUFFIXES) or dialect_by_suffix(path) is not None


class Selection(NamedTuple):
    include: Matcher = _has_known_suffix  # of what a folder holds
    exclude: Matcher = lambda path: False


def matcher(patterns: Sequence[str], root: str) -> Matcher:
    """Patterns as in a `.gitignore` that lies in `root`."""
    from pathspec import GitIgnoreSpec  # slow to import, and seldom needed

    try:
        spec = GitIgnoreSpec.from_lines(patterns)
    except ValueError as error:
        raise UsageError(f"not a valid pattern of paths: {error}") from None
    return lambda path: spec.match_file(os.path.relpath(path, root))


def is_glob(path: str) -> bool:
    return _has_wildcard(path) and not os.path.lexists(path)


def _has_wildcard(text: str) -> bool:
    return any(each in text for each in "*?[")


def find_files(paths: Iterable[str], selection: Selection, skipped_folder: str | None = None) -> list[File]:
    """In the order of `paths`, and by name within each. A file that is reached twice by one name is listed once."""
    skipped = skipped_folder and os.path.realpath(skipped_folder)
    files: dict[str, File] = {}
    for path in paths:
        if not path:
            raise UsageError("an empty string is not a path")
        for file in _expand(path, selection.include, skipped):
            if not selection.exclude(file.path):
                folder, name = os.path.split(file.path)
                files.setdefault(os.path.join(os.path.realpath(folder), name), file)
    return list(files.values())


def empty_folders(paths: Iterable[str], selection: Selection) -> list[str]:
    """Those of the paths in which nothing is found. A file that is named and excluded was meant to be left out."""
    searched = [path for path in paths if os.path.isdir(path) or is_glob(path)]
    found = {path: (each.path for each in _expand(path, selection.include, None)) for path in searched}
    return [path for path, files in found.items() if all(map(selection.exclude, files))]


def _expand(path: str, include: Matcher, skipped: str | None) -> Iterator[File]:
    if os.path.isdir(path):
        yield from _walk(path, path, include, skipped)
    elif not is_glob(path):
        yield File(path, os.path.dirname(path))
    else:
        from glob import glob

        base, matches = path, sorted(glob(path, recursive=True))
        while _has_wildcard(base):
            base = os.path.dirname(base)
        if not matches:
            yield File(path, base, "no file matches this pattern")
        names_any_file = not os.path.basename(path).strip("*")
        is_skipped = _within(skipped) if skipped and not _within(skipped)(base) else lambda _: False
        for match in (each for each in matches if not is_skipped(each)):
            if os.path.isdir(match):
                yield from _walk(match, base, include, skipped)
            elif not names_any_file or include(match):
                yield File(match, base)


def _within(folder: str) -> Matcher:
    return lambda path: os.path.join(os.path.realpath(path), "").startswith(os.path.join(folder, ""))


def _walk(folder: str, base: str, include: Matcher, skipped: str | None) -> Iterator[File]:
    """Hidden folders and links to folders are passed by, and so are pipes and devices, which may never end."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield File(folder, base, error.strerror or "it cannot be listed")
        return
    for entry in entries:
        path = entry.name if folder in (os.curdir, os.curdir + os.sep) else entry.path
        if entry.is_dir(follow_symlinks=False):
            if not entry.name.startswith(".") and os.path.realpath(path) != skipped:
                yield from _walk(path, base, include, skipped)
        elif include(path) and (os.path.isfile(path) or not os.path.exists(path)):
            yield File(path, base)


def destinations(
    paths: Iterable[str], selection: Selection, folder: str | None, emit: str | None
) -> list[tuple[File, str]]:
    """The files, each with the path that its upgrade goes to: under `folder`, or with none its own."""
    files = find_files(paths, selection, folder)
    suffix = emit and (".mlirbc" if emit == "bytecode" else ".mlir")
    return _in_place(files) if folder is None else _mirrored(files, folder, suffix)


def _in_place(files: Iterable[File]) -> list[tuple[File, str]]:
    """Of several links to one file only the first stays, so that it is upgraded once."""
    by_file: dict[str, File] = {}
    for file in files:
        by_file.setdefault(os.path.realpath(file.path), file)
    return [(file, file.path) for file in by_file.values()]


def _mirrored(files: Sequence[File], folder: str, suffix: str | None) -> list[tuple[File, str]]:
    """`folder` stands for the deepest folder that holds all that the user named."""
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UsageError(f"{folder} is not a folder, and there is more than one file to write")
    root = None
    with suppress(ValueError):  # there are no files, or they are on several drives
        root = os.path.commonpath([os.path.abspath(file.base) for file in files])
    owners = {os.path.realpath(file.path): file for file in files}
    taken: dict[str, File] = {}
    pairs = []
    for file in files:
        stem, own_suffix = os.path.splitext(os.path.relpath(file.path, root))
        destination = os.path.join(folder, stem + (suffix if suffix and _has_known_suffix(own_suffix) else own_suffix))
        real = os.path.realpath(destination)
        if taken.setdefault(real, file) is not file:
            raise UsageError(f"{taken[real].path} and {file.path} would both be written to {destination}")
        if real in owners and real != os.path.realpath(file.path):
            raise UsageError(f"the upgrade of {file.path} would replace another input, {owners[real].path}")
        pairs.append((file, destination))
    return pairs
