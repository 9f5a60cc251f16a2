"""Results as a CSV of builder, commit and result."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator

from irupgrade.errors import InputError

from .builds import HASH, Build, commit_of, is_result, verdict_of

_HEADINGS = (
    ("builder", "buildername", "bot", "builderid"),
    ("commit", "gotrevision", "revision", "commithash", "sha", "hash"),
    ("result", "results", "status"),
)
_Row = tuple[int, list[str]]


def builds_in_table(text: str, path: str) -> list[Build]:
    """The separator is the one with which the heading, or without a heading the first result, can be read."""
    for separator in ",;\t|":
        rows = list(_rows(text, separator, path))
        for place, (_, cells) in enumerate(rows):
            if columns := _columns(cells):
                return [_build(row, columns, path) for row in rows[place + 1 :] if not _columns(row[1])]
        if any(len(cells) > 2 and HASH.fullmatch(cells[1].lower()) and is_result(cells[2]) for _, cells in rows):
            return [_build(row, [0, 1, 2], path) for row in rows]
    raise InputError(f"{path}: neither Buildbot's JSON nor a CSV with the columns builder, commit and result")


def _rows(text: str, separator: str, path: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip().lstrip("\ufeff") for cell in row]
            if any(cells) and not cells[0].startswith(("# ", "sep=")):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: not a CSV: {error}") from None


def _columns(cells: list[str]) -> list[int] | None:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    columns = [next((names.index(name) for name in choices if name in names), -1) for choices in _HEADINGS]
    return None if -1 in columns else columns


def _build(row: _Row, columns: list[int], path: str) -> Build:
    line, cells = row
    try:
        if len(cells) <= max(columns):
            raise ValueError("the row does not have a builder, a commit and a result")
        builder, commit, result = (cells[column] for column in columns)
        is_green = verdict_of(result)
        if is_green is not None and not (builder and commit):
            raise ValueError(f"the row names no {'commit' if builder else 'builder'}")
        return Build(builder, commit_of(commit), is_green)
    except ValueError as error:
        raise InputError(f"{path}:{line}: {error}") from None
