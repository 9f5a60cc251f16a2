"""Casts that were not verified must be the one that their types call for."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step
from irupgrade.dialects.llvm.types import as_pointer, as_vector, scalar_of


def _lanes(type: ir.Type) -> tuple[int, bool] | None:
    vector = as_vector(type)
    return vector and (vector.size, vector.is_scalable)


@step(
    "llvm.pointer-bitcast",
    release=17,
    reason="`bitcast` no longer casts between address spaces, or between a pointer and anything else.",
    ops=["llvm.bitcast"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.bitcast"(%p) : (!llvm.ptr<i8, 3>) -> !llvm.ptr<i8>',
)
def pointer_bitcast(op: ir.Op, rewriter: StepRewriter) -> None:
    types = op.operands[0].type, op.result.type
    source, result = (as_pointer(scalar_of(type)) for type in types)
    if not source and not result:
        return
    has_integer = any(isinstance(scalar_of(type), ir.IntegerType) for type in types)
    if _lanes(types[0]) != _lanes(types[1]) or not ((source and result) or has_integer):
        raise Blocked("a pointer can only be cast to or from a pointer or an integer", "Go through `llvm.ptrtoint`.")
    if not source or not result:
        rewriter.rename(op, "llvm.ptrtoint" if source else "llvm.inttoptr")
    elif source.address_space != result.address_space:
        rewriter.rename(op, "llvm.addrspacecast")


@step(
    "llvm.extension-widens",
    release=17,
    reason="`sext` and `zext` must widen. One to the same type did nothing, as a `bitcast` does.",
    ops=["llvm.sext", "llvm.zext"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.zext"(%x) : (i32) -> i32',
)
def extension_widens(op: ir.Op, rewriter: StepRewriter) -> None:
    types = op.operands[0].type, op.result.type
    before, after = (ir.integer_width(scalar_of(type)) or 0 for type in types)
    if _lanes(types[0]) != _lanes(types[1]) or after < before:
        raise Blocked("its result is narrower than its operand, or has another shape", "To narrow, use `llvm.trunc`.")
    if before == after:
        rewriter.rename(op, "llvm.bitcast")
