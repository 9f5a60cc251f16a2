"""Reading a built-in schema file without parsing it: it has one shape a line, so a name's lines can be searched for."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .history import SECTIONS, Record


def lazy_document(path: str) -> Record:
    """What `json.load` would give, but for tables that parse an entry when it is asked for."""
    with open(path, encoding="utf-8") as file:
        text = file.read()
    starts = [0]
    for key in ("constraints", *SECTIONS):
        starts.append(text.index(f'\n"{key}":', starts[-1]))
    _, constraints, *sections = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return {
        **json.loads(text[: starts[1]].rstrip(",") + "}"),
        "constraints": _Constraints(constraints),
        **{key: _Shapes(lines) for key, lines in zip(SECTIONS, sections, strict=True)},
    }


_decode_at = json.JSONDecoder().raw_decode


class _Lines(Mapping[str, Any]):
    _NAME: str

    def __init__(self, text: str) -> None:
        self._text = text

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(re.findall(self._NAME, self._text)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Constraints(_Lines):
    _NAME = r'\n"(@\w+)"'

    def __getitem__(self, digest: str) -> Any:
        start = self._text.find(key := f'\n"{digest}":')
        if start < 0:
            raise KeyError(digest)
        return _decode_at(self._text, start + len(key))[0]


class _Shapes(_Lines):
    _NAME = r'\n\{"name":"([^"]*)"'

    def __getitem__(self, name: str) -> list[Record]:
        opening, records = f'\n{{"name":{json.dumps(name)},', []
        position = self._text.find(opening)
        if position < 0:
            raise KeyError(name)
        while self._text.startswith(opening, position):  # the lines of one name are together
            record, end = _decode_at(self._text, position + 1)
            records.append(record)
            position = end + 1
        return records
