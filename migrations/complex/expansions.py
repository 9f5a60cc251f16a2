"""The ops that complex gained, in terms of older ones."""

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from ..arith.building import same_type
from ..arith.constants import splat_constant


def _part_type(number: ir.Value) -> ir.Type:
    if not isinstance(number.type, ir.ComplexType):
        raise ir.Malformed("a complex number was expected")
    return number.type.element


@expansion(
    "complex.expand-powi",
    release=22,
    reason="`powi` becomes `pow`, with the exponent as a complex number.",
    ops=["complex.powi"],
    example='%0 = "complex.powi"(%z, %n) : (complex<f32>, i32) -> complex<f32>',
)
def powi(op: ir.Op, rewriter: StepRewriter) -> None:
    build, part = rewriter.before(op), _part_type(op.result)
    parts = [build.value("arith.sitofp", op.operands[1:], part), splat_constant(build, part, 0)]
    op.operands[1] = build.value("complex.create", parts, op.result.type)
    rewriter.rename(op, "complex.pow")


@expansion(
    "complex.expand-parts",
    release=15,
    reason="`conj` and `angle` are computed from the real and the imaginary part.",
    ops=["complex.angle", "complex.conj"],
    example='%0 = "complex.conj"(%z) : (complex<f32>) -> complex<f32>',
)
def parts(op: ir.Op, rewriter: StepRewriter) -> None:
    build, part = rewriter.before(op), _part_type(op.operands[0])
    real, imaginary = (build.value(name, op.operands, part) for name in ("complex.re", "complex.im"))
    if op.name == "complex.angle":
        op.operands = [imaginary, real]
        rewriter.rename(op, "math.atan2")
    else:
        op.operands = [real, same_type(build, "arith.negf", imaginary)]
        rewriter.rename(op, "complex.create")


EXPANSIONS: list[Step] = [powi, parts]
