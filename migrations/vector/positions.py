"""The positions that `extract`, `insert` and `shuffle` came to take: poison, dynamic and empty ones."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..arith.building import compare, select
from ..arith.constants import splat_constant
from .lanes import position

_POISON = -1
_ACCESSES = ("vector.extract", "vector.insert")

_Indices = list[int | ir.Value]


@expansion(
    "vector.expand-poison-positions",
    release=20,
    reason="The position -1, which gives poison, becomes 0.",
    ops=[*_ACCESSES, "vector.shuffle"],
    is_relaxation=True,
    example="""
        %0 = "vector.shuffle"(%a, %b) <{mask = array<i64: -1, 3>}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    """,
)
def poison_positions(op: ir.Op, rewriter: StepRewriter) -> None:
    name = "mask" if op.name == "vector.shuffle" else "static_position"
    if _POISON in (positions := ir.integers_of(op.attributes.get(name)) or ()):
        op.attributes[name] = ir.i64_array(0 if each == _POISON else each for each in positions)


def _inner(vector: ir.Value) -> ir.Type:
    """The type that is left without the first dimension."""
    type = vector.type
    if not isinstance(type, ir.VectorType) or not type.shape:
        raise ir.Malformed("its position is too long")
    if len(type.shape) == 1:
        return type.element
    if 0 in type.scalable:
        raise Blocked("its older form lists the rows, which a scalable dimension does not allow")
    return replace(type, shape=type.shape[1:], scalable=tuple(dim - 1 for dim in type.scalable))


class _Access:
    """One dimension at a time. The last takes a dynamic index as it is, and the others choose among their rows."""

    def __init__(self, build: ir.Builder, release: int) -> None:
        self._build, self._release = build, release

    def extract(self, vector: ir.Value, indices: _Indices) -> ir.Value:
        for index in indices:
            vector = self._extract_one(vector, index)
        return vector

    def insert(self, part: ir.Value, vector: ir.Value, indices: _Indices) -> ir.Value:
        index, *rest = indices
        if rest:
            part = self.insert(part, self._extract_one(vector, index), rest)
        if isinstance(index, int):
            return self._build.value("vector.insert", [part, vector], vector.type, **position([index], self._release))
        if not isinstance(_inner(vector), ir.VectorType):
            return self._build.value("vector.insertelement", [part, vector, index], vector.type)
        for row in self._rows(vector):
            chosen = select(self._build, self._is_at(index, row), part, self._extract_one(vector, row))
            vector = self.insert(chosen, vector, [row])
        return vector

    def _extract_one(self, vector: ir.Value, index: int | ir.Value) -> ir.Value:
        inner = _inner(vector)
        if isinstance(index, int):
            return self._build.value("vector.extract", [vector], inner, **position([index], self._release))
        if not isinstance(inner, ir.VectorType):
            return self._build.value("vector.extractelement", [vector, index], inner)
        chosen = self._extract_one(vector, 0)
        for row in self._rows(vector)[1:]:
            chosen = select(self._build, self._is_at(index, row), self._extract_one(vector, row), chosen)
        return chosen

    def _is_at(self, index: ir.Value, row: int) -> ir.Value:
        return compare(self._build, "eq", index, splat_constant(self._build, ir.INDEX, row))

    @staticmethod
    def _rows(vector: ir.Value) -> range:
        return range((vector.shaped_type.shape or ())[0])


@expansion(
    "vector.expand-dynamic-positions",
    release=18,
    reason="An `extract` or `insert` at a dynamic position becomes `extractelement` or `insertelement`.",
    ops=_ACCESSES,
    example="""
        %0 = "vector.extract"(%v, %i) <{static_position = array<i64: -9223372036854775808>}>
            : (vector<4xf32>, index) -> f32
    """,
)
def dynamic_positions(op: ir.Op, rewriter: StepRewriter) -> None:
    static = ir.integers_of(op.attributes.get("static_position")) or ()
    if ir.DYNAMIC not in static:
        return
    is_extract = op.name == "vector.extract"
    dynamic = op.operands[1 if is_extract else 2 :]
    indices: _Indices = [dynamic.pop(0) if each == ir.DYNAMIC else each for each in static]
    access = _Access(rewriter.before(op), rewriter.release)
    first = op.operands[0]
    rewriter.replace(
        op, [access.extract(first, indices) if is_extract else access.insert(first, op.operands[1], indices)]
    )


@expansion(
    "vector.expand-empty-positions",
    release=17,
    reason="An `extract` from or `insert` into a 0-d vector becomes `extractelement` or `insertelement`.",
    ops=_ACCESSES,
    example='%0 = "vector.extract"(%v) <{position = []}> : (vector<f32>) -> f32',
)
def empty_positions(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.operands[-1].shaped_type.shape:
        return
    if op.operands[0].type == op.result.type:
        rewriter.replace(op, op.operands[:1])
        return
    del op.attributes["position"]
    rewriter.rename(op, f"{op.name}element")


POSITIONS: list[Step] = [poison_positions, dynamic_positions, empty_positions]
