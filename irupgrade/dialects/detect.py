"""Which releases a module can have come from, judged by the forms that it holds."""

from __future__ import annotations

from collections.abc import Container, Iterator

from irupgrade import ir
from irupgrade.ir.traversal import nodes_of, unseen_within
from irupgrade.revisions import LATEST, OLDEST, Revision

from .conform import distinct_forms, leftover_problems, node_problem, shape_problems
from .load import op_history, schema_releases

Clue = tuple[str, list[int]]
"""What was seen, and the releases that it fits."""


def detect_revision(module: ir.Module, clues: list[Clue], judged: Container[ir.Op] = ()) -> tuple[Revision, str]:
    """The range of releases, and the reason for it. `clues` are those that the reader of the file found.

    The forms of the `judged` ops are no clue: the reader made them up from custom syntax, and `clues` speak for them.
    """
    (oldest, since), (newest, until) = (OLDEST, ""), (LATEST, "")
    for what, releases in (*clues, *_clues_within(module, judged)):
        if releases and releases[0] > oldest:
            oldest, since = releases[0], f"{what} first fits LLVM {releases[0]}"
        if releases and releases[-1] < newest:
            newest, until = releases[-1], f"{what} last fits LLVM {releases[-1]}"
    reason = ", and ".join(part for part in (since, until) if part) or "its forms fit every release"
    # Bounds that cross mean a build between releases, which has taken some of the changes in between.
    return Revision(min(oldest, newest), max(oldest, newest), inferred=True), reason


def _clues_within(module: ir.Module, judged: Container[ir.Op]) -> Iterator[Clue]:
    releases = schema_releases()
    ops = list(module.root.walk())
    for op, *_ in distinct_forms(op for op in ops if op not in judged):
        present = list(op_history(op.name))
        fitting = [release for release in present if not any(shape_problems(op, release))]
        exact = [release for release in fitting if not any(leftover_problems(op, release, present))]
        yield f"the form of {op.name}", exact or fitting or present
    seen: dict[int, ir.Node] = {}
    for op in ops:
        for node in unseen_within(nodes_of(op), seen):
            if node_problem(node, releases[0]) or node_problem(node, releases[-1]):
                yield f"an attribute or type of {op.name}", [each for each in releases if not node_problem(node, each)]
