"""`linalg.init_tensor` moves to the tensor dialect."""

import re

from irupgrade import ir
from irupgrade.chain import OnOps, StepRewriter, step

from ..builtin.index_lists import with_old_sentinel
from ..builtin.reshapes import ranked_shape


def to_init_tensor(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes["static_sizes"] = ir.integer_list(with_old_sentinel(ranked_shape(op.result)))
    rewriter.rename(op, "linalg.init_tensor")


def _with_dynamic_sizes_only(found: re.Match[str]) -> str:
    sizes = [size.strip() for size in found[1].split(",")]
    return f"tensor.empty({', '.join(size for size in sizes if not size.isdigit())})"


@step(
    "linalg.init-tensor-to-empty",
    release=16,
    upstream="D135129",
    landed=("2022-09-30", "2022-10-05"),
    reason="`init_tensor` becomes `tensor.empty`, which reads the static sizes from its type.",
    ops=["linalg.init_tensor"],
    back=OnOps(("tensor.empty",), to_init_tensor),
    in_checks=[
        (r"linalg\.init_tensor +(?:\[|\{\{\\\[\}\})((?:\[\[[^\]\n]*\]\]|[^\]\n])*)\]", _with_dynamic_sizes_only)
    ],
    example='%0 = "linalg.init_tensor"(%n) {static_sizes = [4, -1]} : (index) -> tensor<4x?xf32>',
)
def init_tensor_to_empty(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.pop("static_sizes", None)
    rewriter.rename(op, "tensor.empty")
