"""`math.abs` makes room for `math.absi`."""

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter, rename_ops

_STRICT = ir.enum_attr("arith", "fastmath", "none")


def _to_abs(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("fastmath", _STRICT) != _STRICT:
        rewriter.warn(op, f"the hint `fastmath` is dropped: it first appears in LLVM {rewriter.release}")
    rewriter.rename(op, "math.abs")


absf = Step(
    id="math.absf",
    release=16,
    landed=("2022-07-28", "2022-08-10"),
    reason="`abs` is renamed `absf`.",
    action=rename_ops({"math.abs": "math.absf"}),
    back=OnOps(("math.absf",), _to_abs),
    example='%0 = "math.abs"(%x) : (f32) -> f32',
)
