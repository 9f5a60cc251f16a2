"""What the commands want to know of each file of a corpus, which is upgraded first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from irupgrade import ir
from irupgrade.errors import BlockedError, Error, Finding, InputError, UsageError
from irupgrade.pipeline.document import SourceModule
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.origin import origin_of
from irupgrade.pipeline.read import read
from irupgrade.pipeline.recursion import deep_recursion
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.run import Run
from irupgrade.pipeline.upgrade import upgrade_input
from irupgrade.schema import op_history
from irupgrade.schema.downstream import using_schemas

from .embedding import direction_of, embed
from .files import Mapper
from .functions import functions_of
from .instructions import Function
from .training import Triplet, triplets_of
from .vocabulary import Entity, Vector, Vocabulary

ResultT = TypeVar("ResultT")


@dataclass
class Survey:
    """A file that cannot be taken is left out, with a note."""

    paths: Sequence[str]
    request: Request
    mapper: Mapper
    notes: list[Finding] = field(default_factory=list)

    def each(self, work: Callable[[Input, Request], ResultT]) -> Iterator[tuple[str, ResultT]]:
        left_out = 0
        results = self.mapper(partial(_attempt, work, self.request), self.paths)
        for path, result in zip(self.paths, results, strict=True):
            if not isinstance(result, Error):
                yield path, result
                continue
            left_out += 1
            if len(self.paths) == 1:
                raise result
            why = "cannot be upgraded" if isinstance(result, BlockedError) else "cannot be read"
            why = "is not from the revision that --from states" if isinstance(result, UsageError) else why
            self.notes.append(Finding(f"left out: it {why}", path, remedy="`irupgrade check` says why."))
        if left_out == len(self.paths):
            raise InputError("every file was left out")


def _attempt(work: Callable[[Input, Request], ResultT], request: Request, path: str) -> ResultT | Error:
    try:
        with deep_recursion(path), using_schemas(request.schemas):
            return work(Input.of(path), request)
    except Error as error:
        return error


class Embeddings(NamedTuple):
    functions: list[tuple[str, Vector]]
    missing: set[Entity]
    notes: list[Finding]


class Traits(NamedTuple):
    """What choosing needs to know of a file."""

    steps: frozenset[str]  # those that change it, and those that refuse it
    forms: frozenset[str]
    direction: Vector | None  # none if it is refused


def triplets_in(source: Input, request: Request) -> Counter[Triplet]:
    return triplets_of(upgraded_functions(source, request))


def embeddings_in(source: Input, request: Request, vocabulary: Vocabulary, flow_aware: bool) -> Embeddings:
    found = Embeddings([], set(), [])
    for each in upgraded_functions(source, request):
        vector = embed(each, vocabulary, found.missing, flow_aware=flow_aware)
        found.functions.append((each.name, vector))
        if not np.isfinite(vector).all():
            found.notes.append(Finding("the vector overflows, and is given as null", f"{source.name} (@{each.name})"))
    return found


def traits_of(source: Input, request: Request, vocabulary: Vocabulary) -> Traits:
    steps, forms, functions = examine(source, request)
    return Traits(steps, forms, None if functions is None else direction_of(functions, vocabulary))


def upgraded_functions(source: Input, request: Request) -> list[Function]:
    runs: list[Run] = []
    upgrade_input(source, request, runs)
    return _functions(runs)


def examine(source: Input, request: Request) -> tuple[frozenset[str], frozenset[str], list[Function] | None]:
    """A file's steps, its forms, and unless it is refused its upgraded functions."""
    runs: list[Run] = []
    try:
        upgrade_input(source, request, runs)
        refusals = set()
    except BlockedError as error:
        refusals = {f"refused: {each.step or each.op or 'the file'}" for each in error.blockers}
    steps = frozenset(refusals.union(*(each.outcome.changes for each in runs)))
    # The forms are those that the producer wrote, so a file that the steps got at is read once more.
    document = read(source, origin_of(source, request.stated)) if steps and runs else None
    readings = [each for each in document or [run.source for run in runs] if isinstance(each, SourceModule)]
    return (
        steps,
        _forms(op for each in readings for op in each.module.root.walk()),
        None if refusals else _functions(runs),
    )


def _functions(runs: list[Run]) -> list[Function]:
    return [each for run in runs for each in functions_of(run.source.module)]


def _forms(ops: Iterable[ir.Op]) -> frozenset[str]:
    """A form is an op's name with the names and kinds of its own attributes: what most upstream changes change."""
    forms = set()
    for name, attributes in {(op.name, _kinds_of_attributes(op)) for op in ops}:
        own = {each for shape in op_history(name).values() for each in shape.field_names}
        forms.add(" ".join([name, *sorted(f"{key}:{kind}" for key, kind in attributes if key in own)]))
    return frozenset(forms)


def _kinds_of_attributes(op: ir.Op) -> frozenset[tuple[str, str]]:
    return frozenset((name, type(value).__name__) for name, value in op.attributes.items())
