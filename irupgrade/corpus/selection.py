"""Choosing the few files that stand for a corpus."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from irupgrade.pipeline.input import Input
from irupgrade.pipeline.manifest import listed_revision
from irupgrade.revisions import Revision

from .build_files import name_for
from .folder import CorpusFolder
from .survey import Traits

_OPPOSITE = 2.0  # the greatest distance between two directions


class Choice(NamedTuple):
    files: list[int]  # positions in the corpus, in the order that they were chosen
    for_coverage: int  # how many of them, from the first, added a step or a form


class _Coverage:
    """For each file, how many things it has that no chosen file has."""

    def __init__(self, things: Sequence[frozenset[str]]) -> None:
        self._things = things
        self.gains = np.array(list(map(len, things)))
        self._holders: dict[str, list[int]] = {}
        for file, held in enumerate(things):
            for thing in held:
                self._holders.setdefault(thing, []).append(file)

    def take(self, file: int) -> None:
        for thing in self._things[file]:
            self.gains[self._holders.pop(thing, [])] -= 1


def choose(corpus: Sequence[Traits], count: int) -> Choice:
    """Each next file adds the most steps; of equals, the most forms; of equals, it lies farthest from those chosen."""
    steps, forms = _Coverage([each.steps for each in corpus]), _Coverage([each.forms for each in corpus])
    embedded = np.array([each.direction is not None for each in corpus])
    directions = np.array([each.direction for each in corpus if each.direction is not None])
    distances = np.where(embedded, _OPPOSITE, 0.0)
    free = np.ones(len(corpus), dtype=bool)
    files, for_coverage = [], 0
    for _ in range(min(count, len(corpus))):
        candidates = np.flatnonzero(free)
        for merit in (steps.gains, forms.gains, distances):
            candidates = candidates[merit[candidates] == merit[candidates].max()]
        file = int(candidates[0])
        files.append(file)
        free[file] = False
        for_coverage += bool(steps.gains[file] or forms.gains[file])
        steps.take(file)
        forms.take(file)
        if (direction := corpus[file].direction) is not None:
            # Rounded, so that the last bits of a sum do not decide between files.
            apart = np.linalg.norm(directions - direction, axis=1).round(9)
            distances[embedded] = np.minimum(distances[embedded], apart)
    return Choice(files, for_coverage)


def covered(corpus: Sequence[Traits]) -> tuple[int, int]:
    """How many distinct steps, and how many distinct forms."""
    steps, forms = {step for each in corpus for step in each.steps}, {form for each in corpus for form in each.forms}
    return len(steps), len(forms)


def copy_chosen(chosen: Sequence[str], corpus: Sequence[str], output: str, stated: Revision | None) -> None:
    """Make a corpus of the files. It replaces an earlier choice from the same corpus."""
    folder = CorpusFolder(output, corpus)
    root = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in corpus])
    with folder.writing():
        for path in chosen:
            source = Input.of(path)
            listed, is_chunk = (stated, False) if stated else listed_revision(source)
            folder.add(folder.free_name(name_for(path, root)), source.data, path, listed, 1 if is_chunk else None)
