"""Learning a vocabulary with TransE, which places entities so that head + relation lies near tail."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from .instructions import CONSTANT, FUNCTION, POINTER, VARIABLE, Function
from .vocabulary import ARGUMENTS, OPCODES, TYPES, Entity, Vector, Vocabulary

Triplet = tuple[Entity, str, Entity]
"""A head, a relation and a tail."""

_MARGIN = 1.0
_FIRST_RATE = 0.02
_BATCH = 128
_LAST_POSITION = 7  # later operands share its relation


def triplets_of(functions: Iterable[Function]) -> Counter[Triplet]:
    """LLVM's relations, `Type`, `Next` and `Arg0` onward, and one more, without which no predicate would be learnt."""
    found: Counter[Triplet] = Counter()
    for function in functions:
        previous = None
        for each in function.instructions():
            opcode = OPCODES, each.opcode
            if previous:
                found[previous, "Next", opcode] += 1
            found[opcode, "Type", (TYPES, each.type)] += 1
            for position, operand in enumerate(each.operands):
                found[opcode, f"Arg{min(position, _LAST_POSITION)}", (ARGUMENTS, operand.kind)] += 1
            if each.predicate:
                found[opcode, "Predicate", (ARGUMENTS, each.predicate)] += 1
            previous = opcode
    return found


def total_of(counts: Iterable[Counter[Triplet]]) -> Counter[Triplet]:
    total: Counter[Triplet] = Counter()
    for each in counts:
        total.update(each)
    return total


def train(triplets: Mapping[Triplet, int], dimension: int, epochs: int, seed: int) -> tuple[Vocabulary, list[float]]:
    """Returns the mean loss of each epoch too.

    An epoch shows each distinct triplet once, and once more for each doubling of its count. So the time that training
    takes hardly grows with the corpus, and rare ops are not drowned by loads and stores.
    """
    kinds = {(ARGUMENTS, each.kind) for each in (FUNCTION, POINTER, CONSTANT, VARIABLE)}
    entities = _numbered({entity for head, _, tail in triplets for entity in (head, tail)} | kinds)
    relations = {name: number for number, name in enumerate(sorted({relation for _, relation, _ in triplets}))}
    distinct = sorted(triplets)
    rows = np.array([(entities[head], relations[relation], entities[tail]) for head, relation, tail in distinct])
    rows = np.repeat(rows, [triplets[each].bit_length() for each in distinct], axis=0)

    random = np.random.RandomState(seed)  # unlike the newer generators, its stream is the same in every NumPy
    points = _unit(random.uniform(-1, 1, (len(entities), dimension)))
    shifts = _unit(random.uniform(-1, 1, (len(relations), dimension)))
    losses = []
    for epoch in range(epochs):
        true = random.permutation(rows)
        false = true.copy()  # each with another head or another tail
        false[np.arange(len(rows)), 2 * random.randint(2, size=len(rows))] = random.randint(len(points), size=len(rows))
        rate, loss = _FIRST_RATE * (1 - epoch / epochs), 0.0
        for start in range(0, len(rows), _BATCH):
            loss += _descend(points, shifts, true[start : start + _BATCH], false[start : start + _BATCH], rate)
        losses.append(loss / len(rows))
    return Vocabulary(dict(zip(entities, points, strict=True))), losses


def _numbered(entities: set[Entity]) -> dict[Entity, int]:
    return {entity: number for number, entity in enumerate(sorted(entities))}


def _unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


def _descend(points: Vector, shifts: Vector, true: NDArray[np.int_], false: NDArray[np.int_], rate: float) -> float:
    """One step of gradient descent on the margin by which true triplets must fit better than false ones."""
    near, far = (points[rows[:, 0]] + shifts[rows[:, 1]] - points[rows[:, 2]] for rows in (true, false))
    loss = _MARGIN + np.linalg.norm(near, axis=1) - np.linalg.norm(far, axis=1)
    wrong = loss > 0
    for rows, step in ((true[wrong], -rate * _unit(near[wrong])), (false[wrong], rate * _unit(far[wrong]))):
        np.add.at(points, rows[:, 0], step)
        np.add.at(shifts, rows[:, 1], step)
        np.add.at(points, rows[:, 2], -step)
    moved = np.unique([true[:, ::2], false[:, ::2]])
    points[moved] = _unit(points[moved])
    return float(loss[wrong].sum())
