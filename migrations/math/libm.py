"""Functions that math gained become calls of the C library. Formulas of older ops lose digits, or overflow."""

from itertools import product

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter
from irupgrade.ir.dense import scalar_width
from irupgrade.schema import op_history

from ..arith.building import cast
from ..vector.lanes import assemble, element_at

_FUNCTIONS = {
    21: ("erfc",),
    18: ("acos", "acosh", "asin", "asinh", "atanh", "cosh", "sinh"),
    16: ("cbrt", "roundeven", "trunc"),
    15: ("round", "tan"),
}


def _module_around(op: ir.Op) -> ir.Op:
    scope = op.parent_op
    while scope is not None and scope.name != "builtin.module":
        if not op_history(scope.name):
            raise Blocked(f"its older form calls the C library, which the code in {scope.name} may not have")
        scope = scope.parent_op
    if scope is None:
        raise Blocked("its older form calls the C library, and there is no module to declare that in")
    return scope


def _declare(name: str, type: ir.Type, op: ir.Op, rewriter: StepRewriter) -> None:
    body, symbol = _module_around(op).regions[0].entry, ir.StringAttr(name)
    signature = ir.TypeAttr(ir.FunctionType((type,), (type,)))
    known = next((each for each in body.ops if each.attributes.get("sym_name") == symbol), None)
    if known is None:
        attributes = {"sym_name": symbol, "function_type": signature, "sym_visibility": ir.StringAttr("private")}
        rewriter.at_start(body, op).op("func.func", attributes=attributes, regions=[ir.Region()])
        rewriter.warn(op, f"it becomes a call of `{name}`, so the program needs the C math library")
    elif known.name != "func.func" or known.attributes.get("function_type") != signature or known.regions[0].blocks:
        raise Blocked(f"its older form calls `{name}` of the C library, and that name is taken", "Rename the symbol.")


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
    _declare(name, computed, op, rewriter)
    build = rewriter.before(op)

    def call(number: ir.Value) -> ir.Value:
        argument = cast(build, "arith.extf", number, computed)
        result = build.value("func.call", [argument], computed, callee=ir.SymbolRefAttr(name))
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
