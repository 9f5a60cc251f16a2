"""Predicated intrinsics that only made their disabled lanes poison are removed. The plain op defines those too."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, OnOps, Step, StepRewriter

_PREFIX = "llvm.intr.vp."
_INSTRUCTIONS = (
    *("add", "sub", "mul", "and", "or", "xor", "shl", "ashr", "lshr", "fadd", "fsub", "fmul", "fdiv", "frem", "fneg"),
    *("trunc", "sext", "zext", "fptrunc", "fpext", "fptosi", "fptoui", "sitofp", "uitofp", "inttoptr", "ptrtoint"),
    "select",
)
_INTRINSICS = ("fma", "fmuladd", "smax", "smin", "umax", "umin")
_PLAIN = {
    **{_PREFIX + name: f"llvm.{name}" for name in _INSTRUCTIONS},
    **{_PREFIX + name: f"llvm.intr.{name}" for name in _INTRINSICS},
}


def _drop_predicate(op: ir.Op, rewriter: StepRewriter) -> None:
    """The last operands are a mask and a length. `select` has only the length."""
    predicate = 1 if op.name == f"{_PREFIX}select" else 2
    if len(op.operands) <= predicate:
        raise ir.Malformed("it has too few operands")
    del op.operands[-predicate:]
    rewriter.rename(op, _PLAIN[op.name])


trivial_predication = Step(
    id="llvm.trivial-predication",
    release=24,
    as_is="misread",
    upstream="217863",
    landed=("2026-08-19", "2026-09-17"),
    reason="`intr.vp.add` and the other predicated intrinsics that cannot trap are removed in favour of the plain ops.",
    action=OnOps(tuple(_PLAIN), _drop_predicate),
    lingers=True,
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "llvm.intr.vp.add"(%a, %b, %mask, %length)
            : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    """,
)
