"""Running a step once for many ops of one form.

The step rewrites a stand-in that has the form and nothing else. If it asks for more, such as where an operand comes
from, the rehearsal is off and each op is rewritten on its own. So a step cannot tell that it was rehearsed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, cast

from irupgrade import ir
from irupgrade.ir.equivalence import EquivalentOps
from irupgrade.records import NamedTuple

from .step import OpRewrite
from .step_rewriter import StepRewriter

_KNOWN_TO_REHEARSALS = ("release", "source", "target")


class _NotByFormAlone(BaseException):
    """No `except Exception` in a step may swallow it."""


def _call_off(*_: object) -> NoReturn:
    raise _NotByFormAlone


_UNKNOWN: Any = property(_call_off, _call_off)


class _Operand(ir.Value):
    __slots__ = ()
    owner = location = _UNKNOWN


class _StandIn(ir.Op):
    __slots__ = ()
    parent = previous = next = location = span = _UNKNOWN


class _Backstage(ir.Block):
    __slots__ = ()
    parent = arguments = _UNKNOWN


class _Rehearser:
    """All that a step may ask of its rewriter in a rehearsal."""

    segments, set_segments, drop_segments = StepRewriter.segments, StepRewriter.set_segments, StepRewriter.drop_segments

    def __init__(self, real: StepRewriter, stand_in: ir.Op) -> None:
        self._real, self._stand_in, self.made = real, stand_in, ir.Block()
        self.made.__class__ = _Backstage

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name) if name in _KNOWN_TO_REHEARSALS else _call_off()

    def before(self, op: ir.Op) -> ir.Builder:
        return ir.Builder(lambda _: None, self.made, None, ir.Op("")) if op is self._stand_in else _call_off()

    def rename(self, op: ir.Op, name: str) -> None:
        op.name = name


class _Made(NamedTuple):
    name: str
    operands: list[int]
    result_types: list[ir.Type]
    attributes: dict[str, ir.Attribute]


class Effect(NamedTuple):
    """What a step does to each op of a form. Values are numbered: the op's operands, then the results of `made`."""

    made: list[_Made]  # in front of the op
    name: str
    operands: list[int] | None  # None if they stay
    attributes: dict[str, ir.Attribute] | None


NO_EFFECT = Effect([], "", None, None)


def rehearse(rewrite: OpRewrite, like: ir.Op, rewriter: StepRewriter) -> Effect | None:
    """None if the step needs more than the form, refuses it, or does more than an `Effect` can say."""
    if like.regions or like.successors or like.properties:
        return None
    operands, results = [ir.Value(each.type) for each in like.operands], [each.type for each in like.results]
    op = ir.Op(like.name, operands, results, like.attributes.copy())
    own_results, rehearser = op.results[:], _Rehearser(rewriter, op)
    op.__class__ = _StandIn
    for operand in operands:
        operand.__class__ = _Operand
    try:
        rewrite(op, cast("StepRewriter", rehearser))
    except (Exception, _NotByFormAlone):  # the real run reports it
        return None
    made = rehearser.made.ops
    numbers = {value: at for at, value in enumerate(operands + [each for new in made for each in new.results])}
    types_before = [each.type for each in like.operands] + results
    if op.results != own_results or [each.type for each in operands + own_results] != types_before:
        return None
    for each in (*made, op):
        if each.regions or each.successors or each.properties or not numbers.keys() >= set(each.operands):
            return None
    if not made and (op.name, op.operands, op.attributes) == (like.name, operands, like.attributes):
        return NO_EFFECT

    def numbered(values: list[ir.Value]) -> list[int]:
        return [numbers[each] for each in values]

    return Effect(
        [_Made(new.name, numbered(new.operands), [each.type for each in new.results], new.attributes) for new in made],
        op.name,
        None if op.operands == operands else numbered(op.operands),
        None if op.attributes == like.attributes else op.attributes,
    )


def perform(effect: Effect, ops: EquivalentOps, rewriter: ir.Rewriter) -> None:
    columns: list[Sequence[ir.Value]] = list(zip(*[op.operands for op in ops], strict=True))

    def rows(numbers: list[int]) -> Iterator[list[ir.Value]]:
        return map(list, zip(*[columns[each] for each in numbers], strict=True)) if numbers else ([] for _ in ops)

    for name, operands, result_types, attributes in effect.made:
        made = rewriter.create_before_each(ops, name, rows(operands), result_types, attributes)
        columns += [[op.results[at] for op in made] for at in range(len(result_types))]
    if effect.operands is not None:
        for op, row in zip(ops, rows(effect.operands), strict=True):
            op.operands = row
    if effect.attributes is not None:
        for op in ops:
            op.attributes = effect.attributes.copy()
    if effect.name != ops[0].name:
        for op in ops:
            rewriter.rename(op, effect.name)
