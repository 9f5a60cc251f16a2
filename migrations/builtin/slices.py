"""What the verifiers of tensor slices and of memref views came to demand of their static entries.

They only look at what is static. An entry that becomes a constant operand passes, and means what it meant.
"""

from collections.abc import Collection, Sequence

from irupgrade import ir
from irupgrade.chain import StepRewriter

from .index_lists import SLICE_LISTS
from .reshapes import dynamic_sizes, index_constant, ranked_shape


def make_dynamic(op: ir.Op, rewriter: StepRewriter, name: str, positions: Collection[int]) -> None:
    """Turn entries of one of a slice's lists into constant operands."""
    if not positions:
        return
    builder = builder_for_operands(op, rewriter)
    groups, values = rewriter.segments(op), op.integers(name)
    group = SLICE_LISTS.index(name) - len(SLICE_LISTS)
    operands = list(groups[group])
    groups[group] = [
        operands.pop(0) if value == ir.DYNAMIC else index_constant(builder, value)
        for position, value in enumerate(values)
        if value == ir.DYNAMIC or position in positions
    ]
    rewriter.set_segments(op, groups)
    op.attributes[name] = ir.i64_array(ir.DYNAMIC if at in positions else value for at, value in enumerate(values))


def builder_for_operands(op: ir.Op, rewriter: StepRewriter) -> ir.Builder:
    """A `parallel_insert_slice` sits in a terminator that may hold nothing else."""
    parent = op.parent_op if op.name == "tensor.parallel_insert_slice" else None
    return rewriter.before(parent or op)


def negative_entries(op: ir.Op, name: str) -> list[int]:
    return [position for position, value in enumerate(op.integers(name)) if ir.DYNAMIC < value < 0]


def hide_out_of_bounds(op: ir.Op, rewriter: StepRewriter, shape: Sequence[int]) -> bool:
    """Make the offset dynamic wherever the slice leaves `shape`, and tell whether it does anywhere."""
    offsets, sizes, strides = map(op.integers, SLICE_LISTS)
    outside = [at for at, each in enumerate(zip(shape, offsets, sizes, strides, strict=True)) if _leaves(*each)]
    if outside and 0 not in sizes:
        rewriter.warn(op, f"the slice runs out of bounds along dimension {outside[0]}, as it did before")
    make_dynamic(op, rewriter, "static_offsets", outside)
    return bool(outside)


def _leaves(extent: int, offset: int, size: int, stride: int) -> bool:
    if ir.DYNAMIC in (extent, offset):
        return False
    return offset >= extent or (ir.DYNAMIC not in (size, stride) and offset + (size - 1) * stride >= extent)


def as_insert_slice(op: ir.Op, rewriter: StepRewriter, offsets: Sequence[int | ir.Value]) -> None:
    """Give an op, whose operands are a tensor and where it goes, the rest of what `tensor.insert_slice` has."""
    source, destination = op.operands
    shape, sizes = ranked_shape(source), dynamic_sizes(rewriter.before(op), source)
    dynamic_offsets = [each for each in offsets if isinstance(each, ir.Value)]
    rewriter.set_segments(op, [[source], [destination], dynamic_offsets, sizes, []])
    op.attributes["static_offsets"] = ir.i64_array(each if isinstance(each, int) else ir.DYNAMIC for each in offsets)
    op.attributes["static_sizes"] = ir.i64_array(shape)
    op.attributes["static_strides"] = ir.i64_array([1] * len(shape))
