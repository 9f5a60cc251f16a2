"""Functions that math gained become calls of the C library. Formulas of older ops lose digits, or overflow."""

from itertools import product

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter
from irupgrade.ir.dense import scalar_width

from ..arith.building import cast
from ..func.library_calls import call_library
from ..vector.lanes import assemble, element_at

_FUNCTIONS = {
    21: ("erfc",),
    18: ("acos", "acosh", "asin", "asinh", "atanh", "cosh", "sinh"),
    16: ("cbrt", "roundeven", "trunc"),
    15: ("round", "tan"),
}


def _call_libm(op: ir.Op, rewriter: StepRewriter) -> None:
    type, element = op.result.type, ir.element_of(op.result.type)
    if isinstance(type, ir.TensorType) or (isinstance(type, ir.VectorType) and type.scalable):
        raise Blocked(
            "its older form is a call for each element, which only a fixed-length vector can be taken apart for",
            "For a tensor, run --convert-elementwise-to-linalg with the newer release first.",
        )
    if element != ir.F64 and (scalar_width(element) or 0) > 32:
        raise Blocked("the C library has no function for its type")
    computed = ir.F64 if element == ir.F64 else ir.F32
    name = op.name.removeprefix("math.") + ("" if computed == ir.F64 else "f")
    build = rewriter.before(op)

    def call(number: ir.Value) -> ir.Value:
        result = call_library(name, cast(build, "arith.extf", number, computed), op, rewriter)
        return cast(build, "arith.truncf", result, element)

    if isinstance(type, ir.VectorType):
        lanes = [element_at(build, op.operands[0], at, rewriter.release) for at in product(*map(range, type.shape))]
        rewriter.replace(op, [assemble(build, type, [call(each) for each in lanes], rewriter.release)])
    else:
        rewriter.replace(op, [call(op.operands[0])])


LIBM_CALLS = [
    Step(
        id=f"math.call-{names[0]}",
        release=release,
        reason=f"The C library is called for {', '.join(f'`{name}`' for name in names)}.",
        action=OnOps(tuple(f"math.{name}" for name in names), _call_libm),
        example=f'%0 = "math.{names[0]}"(%x) : (vector<2xf16>) -> vector<2xf16>',
        is_only_down=True,
    )
    for release, names in _FUNCTIONS.items()
]
