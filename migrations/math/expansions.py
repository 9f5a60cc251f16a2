"""The ops that math gained, in terms of older ones."""

import math

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from ..arith.building import cast, compare, constant_like, is_nan, same_type, select
from ..arith.constants import smallest_normal
from .libm import LIBM_CALLS


@expansion(
    "math.expand-clampf",
    release=22,
    reason="`clampf` becomes a minimum and a maximum.",
    ops=["math.clampf"],
    example='%0 = "math.clampf"(%x, %low, %high) : (f32, f32, f32) -> f32',
)
def clampf(op: ir.Op, rewriter: StepRewriter) -> None:
    number, low, high = op.operands
    op.operands = [same_type(rewriter.before(op), "arith.minimumf", number, high), low]
    rewriter.rename(op, "arith.maximumf")


@expansion(
    "math.expand-sincos",
    release=22,
    reason="`sincos` becomes `sin` and `cos`.",
    ops=["math.sincos"],
    example='%0:2 = "math.sincos"(%x) : (f32) -> (f32, f32)',
)
def sincos(op: ir.Op, rewriter: StepRewriter) -> None:
    build, type = rewriter.before(op), op.operands[0].type
    rewriter.replace(op, [build.value(name, op.operands, type, **op.attributes) for name in ("math.sin", "math.cos")])


@expansion(
    "math.expand-classes",
    release=21,
    reason="`isnan`, `isinf`, `isfinite` and `isnormal` become comparisons.",
    ops=["math.isfinite", "math.isinf", "math.isnan", "math.isnormal"],
    example='%0 = "math.isnormal"(%x) : (vector<2xf32>) -> vector<2xi1>',
)
def classes(op: ir.Op, rewriter: StepRewriter) -> None:
    (number,), build = op.operands, rewriter.before(op)
    element = ir.element_of(number.type)
    if op.name == "math.isnan":
        rewriter.replace(op, [is_nan(build, number)])
        return
    if isinstance(element, ir.FloatType) and ir.FloatAttr.of(math.inf, element).value != math.inf:
        number = cast(build, "arith.extf", number, ir.F32)  # its own type has no infinity to compare with
    magnitude, infinity = same_type(build, "math.absf", number), constant_like(build, number.type, math.inf)
    answer = compare(build, "oeq" if op.name == "math.isinf" else "one", magnitude, infinity)
    if op.name == "math.isnormal":
        bound = constant_like(build, number.type, smallest_normal(element))
        answer = same_type(build, "arith.andi", answer, compare(build, "oge", magnitude, bound))
    rewriter.replace(op, [answer])


@expansion(
    "math.expand-absi",
    release=16,
    reason="`absi` becomes a negation and a `select`.",
    ops=["math.absi"],
    example='%0 = "math.absi"(%x) : (i32) -> i32',
)
def absi(op: ir.Op, rewriter: StepRewriter) -> None:
    (number,), build = op.operands, rewriter.before(op)
    zero = constant_like(build, number.type, 0)
    negated = same_type(build, "arith.subi", zero, number)
    rewriter.replace(op, [select(build, compare(build, "slt", number, zero), negated, number)])


EXPANSIONS: list[Step] = [clampf, sincos, classes, absi, *LIBM_CALLS]
