"""Undefined behaviour, for releases without the dialect. Any value will do for poison."""

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion, rename_ops
from irupgrade.ir.dense import scalar_width

from ..arith.building import constant_like

unreachable = Step(
    id="ub.expand-unreachable",
    release=22,
    reason="`unreachable` becomes that of the LLVM dialect.",
    action=rename_ops({"ub.unreachable": "llvm.unreachable"}),
    example="""
        "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
          "ub.unreachable"() : () -> ()
        }) : () -> ()
    """,
    is_only_down=True,
)


@expansion(
    "ub.expand-poison",
    release=17,
    reason="`poison` becomes zero, or `llvm.mlir.undef` for a type of the LLVM dialect.",
    ops=["ub.poison"],
    example='%0 = "ub.poison"() : () -> vector<4xf32>',
)
def poison(op: ir.Op, rewriter: StepRewriter) -> None:
    type, build = op.result.type, rewriter.before(op)
    element = ir.element_of(type)
    is_number = scalar_width(element) is not None and not getattr(element, "signedness", "")
    if isinstance(type, ir.DialectType) and type.dialect == "llvm":
        value = build.value("llvm.mlir.undef", (), type)
    elif isinstance(type, ir.ComplexType) and isinstance(type.element, ir.FloatType):
        value = build.value("complex.create", [constant_like(build, type.element, 0)] * 2, type)
    elif is_number and not isinstance(type, ir.MemRefType):
        value = constant_like(build, type, 0)
    else:
        raise Blocked(f"it first appears in LLVM {rewriter.release}, and no constant has its type")
    rewriter.replace(op, [value])


EXPANSIONS: list[Step] = [unreachable, poison]
