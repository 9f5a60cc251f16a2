"""Which releases a module can have come from, judged by the forms that it holds."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping

from irupgrade import ir
from irupgrade.ir.traversal import nodes_of, unseen_within
from irupgrade.revisions import LATEST, OLDEST, RELEASES, Revision
from irupgrade.revisions.features import FIRST_WITH_CAMEL_CASE_SEGMENTS

from .conform import group_equivalent, leftover_problems, node_problem, shape_problems, undeclared_attributes
from .load import load_schema, op_history
from .scope import schema_cache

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


def all_clues_allow(module: ir.Module, clues: list[Clue], release: int) -> bool:
    ranges = (releases for _, releases in (*clues, *_clues_within(module, ())))
    return all(releases[0] <= release <= releases[-1] for releases in ranges if releases)


def best_fitting(forms: Mapping[int, ir.Op]) -> list[int]:
    """Of the releases that would each have the op in some form, those that have the least against theirs."""
    misfits: dict[int, int] = {}
    for release, op in forms.items():
        if forms.get(release - 1) is op and has_same_shape(op.name, release - 1, release):
            misfits[release] = misfits[release - 1]
        else:
            misfits[release] = 2 if any(shape_problems(op, release)) else int(_has_leftovers(op, release))
    least = min(misfits.values(), default=0)
    return [release for release, misfit in misfits.items() if misfit == least]


@schema_cache
def has_same_shape(name: str, one: int, other: int) -> bool:
    """Whether two releases have the op alike, with its enums and the way that it stores the sizes of its groups."""
    shape = op_history(name).get(one)
    if shape is None or shape is not op_history(name).get(other):
        return False
    if shape.segmented and min(one, other) < FIRST_WITH_CAMEL_CASE_SEGMENTS:
        return False
    enums = load_schema(name.partition(".")[0]).enums
    used = [each.enum for each in shape.attributes] + [each.enum for each in shape.properties]
    return all(enums.of(each).get(one) == enums.of(each).get(other) for each in used if each)


def _has_leftovers(op: ir.Op, release: int) -> bool:
    undeclared = undeclared_attributes(op)
    rest = ir.Op(op.name)
    rest.attributes.update({name: value for name, value in op.attributes.items() if name not in undeclared})
    return any(leftover_problems(rest, release, op_history(op.name)))


def _clues_within(module: ir.Module, judged: Container[ir.Op]) -> Iterator[Clue]:
    releases = RELEASES
    ops = list(module.root.walk())
    for op, *_ in group_equivalent(op for op in ops if op not in judged):
        yield f"the form of {op.name}", best_fitting(dict.fromkeys(sorted(op_history(op.name)), op))
    seen: dict[int, ir.Node] = {}
    for op in ops:
        for node in unseen_within(nodes_of(op), seen):
            if node_problem(node, releases[0]) or node_problem(node, releases[-1]):
                yield f"an attribute or type of {op.name}", [each for each in releases if not node_problem(node, each)]
