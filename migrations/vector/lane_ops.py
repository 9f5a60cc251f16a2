"""The ops for arranging lanes that vector gained, in terms of `shuffle`, `extract` and `insert`."""

import math
from collections.abc import Sequence
from itertools import product

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from .lanes import assemble, element_at, fixed, flattened, reshaped


def _shuffled(build: ir.Builder, flat: list[ir.Value], mask: Sequence[int], type: ir.Type) -> ir.Value:
    shuffled = ir.VectorType((len(mask),), ir.element_of(type))
    return reshaped(build, build.value("vector.shuffle", flat, shuffled, mask=ir.integer_list(mask)), fixed(type))


@expansion(
    "vector.expand-to-elements",
    release=21,
    reason="`to_elements` becomes an `extract` for each element.",
    ops=["vector.to_elements"],
    example='%0:4 = "vector.to_elements"(%v) : (vector<2x2xf32>) -> (f32, f32, f32, f32)',
)
def to_elements(op: ir.Op, rewriter: StepRewriter) -> None:
    (vector,), build = op.operands, rewriter.before(op)
    positions = product(*map(range, fixed(vector.type).shape))
    rewriter.replace(op, [element_at(build, vector, each, rewriter.release) for each in positions])


@expansion(
    "vector.expand-from-elements",
    release=19,
    reason="`from_elements` becomes a `broadcast` of the first element, and an `insert` for each other.",
    ops=["vector.from_elements"],
    example='%0 = "vector.from_elements"(%x, %y) : (f32, f32) -> vector<2x1xf32>',
)
def from_elements(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.replace(op, [assemble(rewriter.before(op), fixed(op.result.type), op.operands, rewriter.release)])


@expansion(
    "vector.expand-interleave",
    release=19,
    reason="`interleave` becomes a `shuffle` of its flattened operands.",
    ops=["vector.interleave"],
    example='%0 = "vector.interleave"(%a, %b) : (vector<2x2xf32>, vector<2x2xf32>) -> vector<2x4xf32>',
)
def interleave(op: ir.Op, rewriter: StepRewriter) -> None:
    build, count = rewriter.before(op), math.prod(fixed(op.operands[0].type).shape)
    mask = [lane + half for lane in range(count) for half in (0, count)]
    rewriter.replace(op, [_shuffled(build, [flattened(build, each) for each in op.operands], mask, op.result.type)])


@expansion(
    "vector.expand-deinterleave",
    release=19,
    reason="`deinterleave` becomes two `shuffle`s of its flattened operand.",
    ops=["vector.deinterleave"],
    example='%0:2 = "vector.deinterleave"(%v) : (vector<2x4xf32>) -> (vector<2x2xf32>, vector<2x2xf32>)',
)
def deinterleave(op: ir.Op, rewriter: StepRewriter) -> None:
    build, count = rewriter.before(op), math.prod(fixed(op.operands[0].type).shape)
    flat, type = flattened(build, op.operands[0]), op.results[0].type
    rewriter.replace(op, [_shuffled(build, [flat, flat], range(first, count, 2), type) for first in (0, 1)])


@expansion(
    "vector.expand-step",
    release=19,
    reason="`step` becomes a constant.",
    ops=["vector.step"],
    example='%0 = "vector.step"() : () -> vector<4xindex>',
)
def step(op: ir.Op, rewriter: StepRewriter) -> None:
    type = fixed(op.result.type)
    op.attributes["value"] = ir.dense_of(type, range(type.shape[0]))
    rewriter.rename(op, "arith.constant")


LANE_OPS: list[Step] = [to_elements, from_elements, interleave, deinterleave, step]
