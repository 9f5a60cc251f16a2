"""The basis of `affine.delinearize_index` can hold constants."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from ..arith.constants import index_values

_UNBOUNDED = 2**63 - 1  # the outermost size takes no part in the result, and only promises a bound


def _basis_as_operands(op: ir.Op, rewriter: StepRewriter) -> None:
    if "static_basis" not in op.attributes:
        return
    basis = op.integers("static_basis")
    if len(basis) < len(op.results):
        basis.insert(0, _UNBOUNDED)
    op.operands[1:] = index_values(rewriter.before(op), basis, op.operands[1:])
    del op.attributes["static_basis"]


@step(
    "affine.static-basis",
    release=20,
    upstream="113846",
    landed=("2024-11-01", "2024-11-07"),
    reason="`delinearize_index` lists its basis in `static_basis`, where operands are marked as dynamic.",
    ops=["affine.delinearize_index"],
    covers=["static_basis"],
    back=_basis_as_operands,
    example='%0:2 = "affine.delinearize_index"(%i, %rows, %columns) : (index, index, index) -> (index, index)',
)
def static_basis(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault("static_basis", ir.i64_array([ir.DYNAMIC] * (len(op.operands) - 1)))
