"""The basis of `affine.delinearize_index` can hold constants."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step


@step(
    "affine.static-basis",
    release=20,
    upstream="113846",
    reason="`delinearize_index` lists its basis in `static_basis`, where operands are marked as dynamic.",
    ops=["affine.delinearize_index"],
    covers=["static_basis"],
    example='%0:2 = "affine.delinearize_index"(%i, %rows, %columns) : (index, index, index) -> (index, index)',
)
def static_basis(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault("static_basis", ir.i64_array([ir.DYNAMIC] * (len(op.operands) - 1)))
