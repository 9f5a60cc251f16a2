"""The tile and filter sizes of the Winograd transforms."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step

_CASES = {(2, 3): 0, (4, 3): 1, (2, 5): 2}


def _to_m_and_r(op: ir.Op, rewriter: StepRewriter) -> None:
    if "fmr" not in op.attributes:
        return
    sizes = {case: sizes for sizes, case in _CASES.items()}[op.attribute("fmr", ir.IntegerAttr).value]
    del op.attributes["fmr"]
    op.attributes["m"], op.attributes["r"] = (ir.IntegerAttr(each, ir.I64) for each in sizes)


@step(
    "linalg.winograd-fmr",
    release=21,
    upstream="144657",
    landed=("2025-06-24", "2025-07-15"),
    reason="The Winograd transforms name their `m` and `r` in one enum, `fmr`.",
    ops=[f"linalg.winograd_{part}_transform" for part in ("filter", "input", "output")],
    covers=["m", "r", "fmr"],
    back=_to_m_and_r,
    example="""
        %0 = "linalg.winograd_filter_transform"(%filter, %init) <{m = 4 : i64, r = 3 : i64}>
          : (tensor<2x3x3x5xf32>, tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    """,
)
def winograd_fmr(op: ir.Op, rewriter: StepRewriter) -> None:
    if "fmr" in op.attributes:
        return
    sizes = op.attribute("m", ir.IntegerAttr).value, op.attribute("r", ir.IntegerAttr).value
    if sizes not in _CASES:
        raise Blocked(f"there is no case for F{sizes}", "Use F(2, 3), F(4, 3) or F(2, 5), or keep the convolution.")
    del op.attributes["m"], op.attributes["r"]
    op.attributes["fmr"] = ir.IntegerAttr(_CASES[sizes], ir.I32)
