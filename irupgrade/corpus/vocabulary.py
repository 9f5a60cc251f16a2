"""A vector for each opcode, kind of type and kind of operand, in LLVM's JSON format."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irupgrade.errors import InputError
from irupgrade.ir.data import open_data

Vector = NDArray[np.float64]
Entity = tuple[str, str]
"""A section, and a key in it."""

OPCODES, TYPES, ARGUMENTS = SECTIONS = ("Opcodes", "Types", "Arguments")
SHIPPED = os.path.join(os.path.dirname(__file__), "vocabulary.json")

_DECIMALS = 5


@dataclass(frozen=True)
class Vocabulary:
    vectors: dict[Entity, Vector]

    @property
    def dimension(self) -> int:
        return len(next(iter(self.vectors.values())))

    def to_text(self) -> str:
        sections = []
        for section in SECTIONS:
            lines = [
                f"  {json.dumps(key)}: {json.dumps(self.vectors[within, key].round(_DECIMALS).tolist())}"
                for within, key in sorted(self.vectors)
                if within == section
            ]
            sections.append(f'"{section}": {{\n' + ",\n".join(lines) + "\n}")
        return "{\n" + ",\n".join(sections) + "\n}\n"


def load_vocabulary(path: str | None = None) -> Vocabulary:
    path = SHIPPED if path is None else path
    try:
        return _vocabulary_of(json.loads(bytes(open_data(path))))
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}: not an IR2Vec vocabulary: {error}") from None


def _vocabulary_of(document: Any) -> Vocabulary:
    vectors: dict[Entity, Vector] = {}
    for section in SECTIONS:
        entries = document.get(section) if isinstance(document, dict) else None
        if not isinstance(entries, dict) or not entries:
            raise ValueError(f"`{section}` is missing or empty")
        for key, numbers in entries.items():
            if not isinstance(numbers, list) or not numbers or any(type(each) not in (int, float) for each in numbers):
                raise ValueError(f"`{key}` is not a list of numbers")
            vector = vectors[section, key] = np.array(numbers, dtype=np.float64)
            if not np.isfinite(vector).all():
                raise ValueError(f"`{key}` holds a number that is not finite")
            if len(vector) != (dimension := Vocabulary(vectors).dimension):
                raise ValueError(f"`{key}` has {len(vector)} numbers, and the vectors before it have {dimension}")
    return Vocabulary(vectors)
