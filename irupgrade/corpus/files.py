"""Finding the files of a corpus, and working through them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from irupgrade.errors import InputError, UsageError
from irupgrade.project.trees import SUFFIXES, File, Selection, find_files

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Mapper(Protocol):
    """`map`, perhaps in several processes. The results come in the order of the items."""

    def __call__(self, work: Callable[[ItemT], ResultT], items: Sequence[ItemT], /) -> Iterable[ResultT]: ...


def files_in(paths: Sequence[str], suffixes: tuple[str, ...], output: str | None) -> list[File]:
    """Those that are named, and those within the folders that are, but for the folder `output`."""
    if output is not None and os.path.realpath(output) in map(os.path.realpath, paths):
        raise UsageError(f"{output} is both the input and the output: give -o a folder of its own")
    found = find_files(paths, Selection(lambda path: path.lower().endswith(suffixes)), output)
    for each in found:
        if each.problem or not os.path.lexists(each.path):
            raise InputError(f"{each.path}: {each.problem or 'No such file or directory'}")
    return found


def mlir_files(paths: Sequence[str], output: str | None = None) -> list[str]:
    if found := files_in(paths, SUFFIXES, output):
        return [each.path for each in found]
    raise InputError(f"no .mlir or .mlirbc file in {', '.join(paths)}. For bitcode, extract with --translate")


def path_within(path: str, folder: str) -> str | None:
    """`path` from `folder` down, with `/` as the separator, if it is there. Links are not followed."""
    path, prefix = os.path.abspath(path), os.path.join(os.path.abspath(folder), "")
    return path.removeprefix(prefix).replace(os.sep, "/") if path.startswith(prefix) else None
