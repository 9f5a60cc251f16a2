"""Compare the files that `irupgrade corpus select` chooses with those of coverage alone, and with random ones.

Besides steps and op forms it counts two things that no way of choosing looks at: typed ops (an upgraded op with the
kinds of its result and operands) and op pairs (an op with the one that follows it).
"""

from __future__ import annotations

import argparse
import pickle
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from irupgrade.corpus import DIMENSION, EPOCHS
from irupgrade.corpus.embedding import direction_of
from irupgrade.corpus.files import mlir_files
from irupgrade.corpus.instructions import Function, Operand
from irupgrade.corpus.selection import choose
from irupgrade.corpus.survey import Survey, Traits, examine
from irupgrade.corpus.training import train, triplets_of
from irupgrade.corpus.vocabulary import Vocabulary, load_vocabulary
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.request import Request

HEADINGS = ("Steps", "Op forms", "Typed ops", "Op pairs")
TRIALS = 20


class Examined(NamedTuple):
    steps: frozenset[str]
    forms: frozenset[str]
    functions: list[Function] | None

    def things(self) -> list[frozenset[object]]:
        functions = [list(each.instructions()) for each in self.functions or ()]
        typed = frozenset((each.opcode, each.type, frozenset(each.operands)) for ops in functions for each in ops)
        pairs = frozenset((first.opcode, second.opcode) for ops in functions for first, second in pairwise(ops))
        return [self.steps, self.forms, typed, pairs]


def examined(source: Input, request: Request) -> Examined:
    """Without the values, which would keep the whole module, and which symbolic embeddings do not need."""
    steps, forms, functions = examine(source, request)
    for block in (block for function in functions or () for block in function.blocks):
        block[:] = [replace(op, operands=tuple(Operand(kind) for kind, _ in op.operands), defines=()) for op in block]
    return Examined(steps, forms, functions)


def _traits(corpus: Sequence[Examined], vocabulary: Vocabulary) -> list[Traits]:
    return [
        Traits(steps, forms, None if ops is None else direction_of(ops, vocabulary)) for steps, forms, ops in corpus
    ]


def _by_coverage_alone(corpus: Sequence[Examined], count: int, seed: int) -> list[int]:
    """Chance breaks ties, and fills up."""
    order = random.Random(seed).sample(range(len(corpus)), len(corpus))
    return [order[each] for each in choose([Traits(*corpus[file][:2], None) for file in order], count).files]


def report(corpus: Sequence[Examined], counts: Sequence[int]) -> list[str]:
    things = [each.things() for each in corpus]

    def covered(files: Sequence[int]) -> list[int]:
        return [len(frozenset().union(*(things[file][kind] for file in files))) for kind in range(len(HEADINGS))]

    everything, most = range(len(corpus)), min(max(counts), len(corpus))
    own, _ = train(triplets_of(function for each in corpus for function in each.functions or ()), DIMENSION, EPOCHS, 0)
    shipped = _traits(corpus, load_vocabulary())
    orders = {
        "random": [random.Random(seed).sample(everything, most) for seed in range(TRIALS)],
        "coverage alone": [_by_coverage_alone(corpus, most, seed) for seed in range(TRIALS)],
        "`select`": [choose(shipped, most).files],
        "`select`, own vocabulary": [choose(_traits(corpus, own), most).files],
    }
    totals = covered(everything)
    headings = [f"{heading} ({total:,})" for heading, total in zip(HEADINGS, totals, strict=True)]
    rows = [["Files", "Chosen by", *headings], ["---"] * (2 + len(headings))]
    for count in counts:
        for name, trials in orders.items():
            found = zip(*(covered(order[:count]) for order in trials), strict=True)
            shares = [f"{mean(each) / max(total, 1):.1%}" for each, total in zip(found, totals, strict=True)]
            rows.append([str(count), name, *shares])
    refused, needed = sum(each.functions is None for each in corpus), choose(shipped, len(corpus)).for_coverage
    return [
        f"{len(corpus):,} files, {refused:,} refused. It takes {needed:,} to cover every step and form.",
        *(f"| {' | '.join(row)} |" for row in rows),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("-n", dest="counts", type=int, nargs="+", default=[100], help="how many files to choose")
    parser.add_argument("--keep", type=Path, help="a file that keeps what was read, for the next run")
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        corpus = pickle.loads(arguments.keep.read_bytes())
    else:
        survey = Survey(mlir_files([arguments.folder]), Request.of("latest"), map)
        corpus = [each for _, each in survey.each(examined)]
        print(f"{len(survey.notes):,} files cannot be read, and are left out.")
        if arguments.keep:
            arguments.keep.write_bytes(pickle.dumps(corpus))
    print(*report(corpus, arguments.counts), sep="\n")


if __name__ == "__main__":
    main()
