"""The ops that arith gained, in terms of older ones."""

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion
from irupgrade.ir.dense import scalar_width

from .building import cast, compare, constant_like, same_type, select, without_nan
from .constants import smallest_normal

_INDEX_WIDTH = 64
_TO_NEAREST_EVEN = ir.IntegerAttr(0, ir.I32)


@expansion(
    "arith.expand-convertf",
    release=23,
    reason="`convertf` becomes an exact `extf` and a `truncf`.",
    ops=["arith.convertf"],
    example='%0 = "arith.convertf"(%x) : (f16) -> bf16',
)
def convertf(op: ir.Op, rewriter: StepRewriter) -> None:
    if (scalar_width(ir.element_of(op.result.type)) or 0) >= 32:
        raise Blocked("no `extf` leads to a type that holds both of its types")
    op.operands[0] = cast(rewriter.before(op), "arith.extf", op.operands[0], ir.F32)
    rewriter.rename(op, "arith.truncf")


@expansion(
    "arith.expand-flush-denormals",
    release=23,
    reason="`flush_denormals` becomes a comparison with the smallest normal number, and a `select`.",
    ops=["arith.flush_denormals"],
    example='%0 = "arith.flush_denormals"(%x) : (f32) -> f32',
)
def flush_denormals(op: ir.Op, rewriter: StepRewriter) -> None:
    (number,), build = op.operands, rewriter.before(op)
    bound = constant_like(build, number.type, smallest_normal(ir.element_of(number.type)))
    is_denormal = compare(build, "olt", same_type(build, "math.absf", number), bound)
    zero = same_type(build, "math.copysign", constant_like(build, number.type, 0), number)
    rewriter.replace(op, [select(build, is_denormal, zero, number)])


@expansion(
    "arith.expand-subui-extended",
    release=23,
    reason="`subui_extended` becomes a difference and a comparison.",
    ops=["arith.subui_extended"],
    example='%0:2 = "arith.subui_extended"(%x, %y) : (i32, i32) -> (i32, i1)',
)
def subui_extended(op: ir.Op, rewriter: StepRewriter) -> None:
    build = rewriter.before(op)
    rewriter.replace(op, [same_type(build, "arith.subi", *op.operands), compare(build, "ult", *op.operands)])


@expansion(
    "arith.expand-maxnumf",
    release=18,
    reason="`maxnumf` and `minnumf` become `maximumf` and `minimumf`, with a NaN replaced by the other operand.",
    ops=["arith.maxnumf", "arith.minnumf"],
    example='%0 = "arith.maxnumf"(%x, %y) : (f32, f32) -> f32',
)
def maxnumf(op: ir.Op, rewriter: StepRewriter) -> None:
    op.operands = without_nan(rewriter.before(op), *op.operands)
    rewriter.rename(op, op.name.replace("numf", "imumf"))


@expansion(
    "arith.expand-addui-extended",
    release=16,
    reason="`addui_extended` becomes a sum and a comparison.",
    ops=["arith.addui_extended"],
    example='%0:2 = "arith.addui_extended"(%x, %y) : (i32, i32) -> (i32, i1)',
)
def addui_extended(op: ir.Op, rewriter: StepRewriter) -> None:
    build = rewriter.before(op)
    total = same_type(build, "arith.addi", *op.operands)
    rewriter.replace(op, [total, compare(build, "ult", total, op.operands[0])])


@expansion(
    "arith.expand-mul-extended",
    release=16,
    reason="`mulsi_extended` and `mului_extended` become a product of twice the width.",
    ops=["arith.mulsi_extended", "arith.mului_extended"],
    example='%0:2 = "arith.mulsi_extended"(%x, %y) : (i32, i32) -> (i32, i32)',
)
def mul_extended(op: ir.Op, rewriter: StepRewriter) -> None:
    build, element = rewriter.before(op), ir.element_of(op.results[0].type)
    if not isinstance(element, ir.IntegerType):
        raise Blocked("an `index` has no type of twice its width", "Cast the factors to an integer type.")
    extension = "arith.extsi" if op.name == "arith.mulsi_extended" else "arith.extui"
    factors = [cast(build, extension, each, ir.IntegerType(2 * element.width)) for each in op.operands]
    product = same_type(build, "arith.muli", *factors)
    high = same_type(build, "arith.shrui", product, constant_like(build, product.type, element.width))
    rewriter.replace(op, [cast(build, "arith.trunci", each, element) for each in (product, high)])


@expansion(
    "arith.expand-index-castui",
    release=16,
    reason="`index_castui` becomes `index_cast`, with an `extui` where it widens.",
    ops=["arith.index_castui"],
    example='%0 = "arith.index_castui"(%x) : (i8) -> index',
)
def index_castui(op: ir.Op, rewriter: StepRewriter) -> None:
    (source,), build = op.operands, rewriter.before(op)
    old, new = (ir.integer_width(ir.element_of(each.type)) or 0 for each in (source, op.result))
    if old < new and isinstance(source.type, ir.MemRefType):
        raise Blocked("`extui` takes no memref")
    if old < new and new > _INDEX_WIDTH:
        op.operands = [cast(build, "arith.index_cast", source, ir.I64)]
        rewriter.rename(op, "arith.extui")
        return
    if old < new:
        op.operands = [cast(build, "arith.extui", source, ir.I64)]
    rewriter.rename(op, "arith.index_cast")


def _drop_usual_rounding(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.get("roundingmode") == _TO_NEAREST_EVEN:
        del op.attributes["roundingmode"]


rounding_of_arithmetic = expansion(
    "arith.expand-usual-rounding",
    release=23,
    reason="Arithmetic rounds to the nearest even number without being told.",
    ops=["arith.addf", "arith.divf", "arith.mulf", "arith.subf", "math.fma"],
    example='%0 = "arith.addf"(%x, %y) <{roundingmode = 0 : i32}> : (f32, f32) -> f32',
)(_drop_usual_rounding)

rounding_of_truncf = expansion(
    "arith.expand-usual-truncation",
    release=19,
    reason="`truncf` rounds to the nearest even number without being told.",
    ops=["arith.truncf"],
    example='%0 = "arith.truncf"(%x) <{roundingmode = 0 : i32}> : (f32) -> f16',
)(_drop_usual_rounding)

EXPANSIONS: list[Step] = [
    rounding_of_arithmetic,
    rounding_of_truncf,
    convertf,
    flush_denormals,
    subui_extended,
    maxnumf,
    addui_extended,
    mul_extended,
    index_castui,
]
