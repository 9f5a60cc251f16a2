"""SourceModule a built-in schema file without parsing it: it has one entry a line, sorted by name."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from .history import SECTIONS, Record

_decode_at = json.JSONDecoder().raw_decode


def lazy_document(path: str) -> Record:
    """What `json.load` would give, but for tables that parse an entry when it is asked for."""
    with open(path, "rb") as file:
        lines = file.read().splitlines()
    start = next(at for at, line in enumerate(lines) if line.startswith(b'"constraints"'))
    document: Record = json.loads(b"".join(lines[:start]).rstrip(b",") + b"}")
    for key in ("constraints", *SECTIONS):
        closing = b"}," if key == "constraints" else b"]" if key == SECTIONS[-1] else b"],"
        end = start if lines[start].endswith(closing) else lines.index(closing, start)
        document[key] = (_Constraints if key == "constraints" else _Shapes)(lines[start + 1 : end])
        start = end + 1
    return document


class _Lines(Mapping[str, Any]):
    _OPENING: bytes  # what stands before the name

    def __init__(self, lines: list[bytes]) -> None:
        self._lines = lines

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(line[len(self._OPENING) :].partition(b'"')[0].decode() for line in self._lines))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _named(self, name: str) -> list[bytes]:
        prefix = self._OPENING + json.dumps(name)[1:].encode()
        if lines := self._lines[bisect_left(self._lines, prefix) : bisect_left(self._lines, prefix + b"\xff")]:
            return lines
        raise KeyError(name)


class _Constraints(_Lines):
    _OPENING = b'"'

    def __getitem__(self, digest: str) -> Any:
        return _decode_at(self._named(digest)[0].decode(), len(f'"{digest}":'))[0]


class _Shapes(_Lines):
    _OPENING = b'{"name":"'

    def __getitem__(self, name: str) -> list[Record]:
        return [_decode_at(line.decode())[0] for line in self._named(name)]
