"""IR2Vec: a function's vector is the sum of those of its instructions."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

import numpy as np

from irupgrade import ir

from .instructions import Function
from .vocabulary import ARGUMENTS, OPCODES, TYPES, Entity, Vector, Vocabulary

_FORMAT_VERSION = 1
_DECIMALS = 6
# LLVM holds the weights in single precision, and in a large function the difference shows.
_WEIGHTS = {OPCODES: 1.0, TYPES: 0.5, ARGUMENTS: float(np.float32(0.2))}


def embed(function: Function, vocabulary: Vocabulary, missing: set[Entity], *, flow_aware: bool) -> Vector:
    """What the vocabulary lacks counts as zero, and is added to `missing`. The sums are grouped as LLVM's are."""
    zero = np.zeros(vocabulary.dimension)
    weighted: dict[Entity, Vector] = {}
    visited: dict[ir.Value | None, Vector] = {}

    def lookup(section: str, key: str) -> Vector:
        entity = section, key
        if entity not in weighted:
            if entity not in vocabulary.vectors:
                missing.add(entity)
            weighted[entity] = vocabulary.vectors.get(entity, zero) * _WEIGHTS[section]
        return weighted[entity]

    total = zero
    with np.errstate(over="ignore", invalid="ignore"):  # a chain of values that are each used twice grows without bound
        for block in function.blocks:
            block_total = zero
            for each in block:
                operands = (
                    visited[value] if value in visited else lookup(ARGUMENTS, kind) for kind, value in each.operands
                )
                vector = lookup(OPCODES, each.opcode) + lookup(TYPES, each.type) + sum(operands, zero)
                if each.predicate:
                    vector = vector + lookup(ARGUMENTS, each.predicate)
                if flow_aware:
                    visited.update(dict.fromkeys(each.defines, vector))
                block_total = block_total + vector
            total = total + block_total
    return total


def direction_of(functions: Iterable[Function], vocabulary: Vocabulary) -> Vector:
    """The sum of their symbolic embeddings, scaled to length 1 so that a file's size does not count."""
    vectors = (embed(each, vocabulary, set(), flow_aware=False) for each in functions)
    total = sum(vectors, np.zeros(vocabulary.dimension))
    return total / (float(np.linalg.norm(total)) or 1.0)


def embeddings_json(kind: str, dimension: int, functions: Iterable[tuple[str, str, Vector]]) -> Iterator[bytes]:
    """One function a line, from its file, its name and its vector. A vector that has overflowed is null."""
    yield f'{{"format": {_FORMAT_VERSION}, "kind": "{kind}", "dimension": {dimension}, "functions": ['.encode()
    for position, (file, name, vector) in enumerate(functions):
        numbers = [round(each, _DECIMALS) for each in vector.tolist()] if np.isfinite(vector).all() else None
        record = {"file": file, "function": name, "vector": numbers}
        yield f"{',' if position else ''}\n{json.dumps(record)}".encode()
    yield b"\n]}\n"
