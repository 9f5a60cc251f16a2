"""Ops that take a memref apart, for releases that lack them or take fewer types."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion

from ..builtin.index_lists import SLICE_LISTS
from ..builtin.reshapes import index_constant, size_of
from .layouts import memref_of, strides_of


def base_buffer(builder: ir.Builder, rewriter: StepRewriter, memref: ir.Value) -> ir.Value:
    source = memref.type
    if not isinstance(source, ir.MemRefType):
        raise ir.Malformed("a memref was expected")
    base = ir.MemRefType((), source.element, None, source.memory_space)
    attributes = dict(zip(SLICE_LISTS, map(ir.i64_array, ([0], [], [])), strict=True))
    cast = builder.op("memref.reinterpret_cast", (), [base], attributes)
    rewriter.set_segments(cast, [[memref], [], [], []])
    return cast.result


@expansion(
    "memref.pointer-of-unranked",
    release=19,
    reason="`extract_aligned_pointer_as_index` takes a view of rank 0 in place of an unranked memref.",
    ops=["memref.extract_aligned_pointer_as_index"],
    example='%0 = "memref.extract_aligned_pointer_as_index"(%m) : (memref<*xf32>) -> index',
)
def pointer_of_unranked(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.operands[0].shaped_type.shape is None:
        op.operands[0] = base_buffer(rewriter.before(op), rewriter, op.operands[0])


@expansion(
    "memref.metadata-from-type",
    release=16,
    reason="`extract_strided_metadata` becomes what the type and the sizes tell.",
    ops=["memref.extract_strided_metadata"],
    example="""
        %0:6 = "memref.extract_strided_metadata"(%m)
            : (memref<4x?xf32>) -> (memref<f32>, index, index, index, index, index)
    """,
)
def metadata_from_type(op: ir.Op, rewriter: StepRewriter) -> None:
    source, builder = op.operands[0], rewriter.before(op)
    layout = strides_of(memref_of(source))
    if layout is None:
        raise ir.Malformed("its source has no strided layout")
    rank, is_identity = len(layout.strides), memref_of(source).layout is None
    base, offset, *rest = op.results
    stated = zip([offset, *rest[rank:]], [layout.offset, *layout.strides], strict=True)
    used = {result: value for result, value in stated if rewriter.users(result)}
    if ir.DYNAMIC in used.values() and not is_identity:
        raise Blocked("before LLVM 16 no op reads a dynamic offset or stride", "Name a target from LLVM 16 on.")
    if rewriter.users(base):
        rewriter.replace_uses(base, base_buffer(builder, rewriter, source))
    for dimension, size in enumerate(rest[:rank]):
        if rewriter.users(size):
            rewriter.replace_uses(size, size_of(builder, source, dimension))
    for result, value in used.items():
        known = index_constant(builder, 1 if value == ir.DYNAMIC else value)
        for inner in range(rest[rank:].index(result) + 1, rank) if value == ir.DYNAMIC else ():
            known = builder.value("arith.muli", [known, size_of(builder, source, inner)], ir.INDEX)
        rewriter.replace_uses(result, known)
    rewriter.erase(op)
