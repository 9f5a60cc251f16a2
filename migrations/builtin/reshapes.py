"""What the reshaping ops of tensors and of memrefs have in common."""

import math

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter


def ranked_shape(value: ir.Value) -> tuple[int, ...]:
    shape = value.shaped_type.shape
    if shape is None:
        raise ir.Malformed("a ranked type was expected")
    return shape


def reassociation(op: ir.Op) -> list[list[int]]:
    """For each dimension of the collapsed type, those of the expanded type that it stands for."""
    return [ir.integers_of(group) or [] for group in op.attribute("reassociation", ir.ArrayAttr).items]


def index_constant(builder: ir.Builder, value: int) -> ir.Value:
    return builder.value("arith.constant", [], ir.INDEX, value=ir.IntegerAttr(value, ir.INDEX))


def add_output_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    """A dynamic size of an `expand_shape` is the source's size over the other sizes of its group."""
    if "static_output_shape" in op.attributes:
        return
    source, shape = op.operands[0], ranked_shape(op.result)
    groups = [[shape[position] for position in group] for group in reassociation(op)]
    if any(sizes.count(ir.DYNAMIC) > 1 for sizes in groups):
        raise Blocked(
            "it expands one dimension into several dynamic ones, and nothing says how large each is",
            f"Use {op.dialect}.reshape, which takes the sizes.",
        )
    builder = rewriter.before(op)
    for dimension, sizes in enumerate(groups):
        if ir.DYNAMIC not in sizes:
            continue
        size = builder.value(f"{op.dialect}.dim", [source, index_constant(builder, dimension)], ir.INDEX)
        others = math.prod(each for each in sizes if each != ir.DYNAMIC)
        if others > 1:
            size = builder.value("arith.divui", [size, index_constant(builder, others)], ir.INDEX)
        op.operands.append(size)
    op.attributes["static_output_shape"] = ir.i64_array(shape)


def match_output_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    """A size that the type leaves open becomes an operand. Where the type states one, that is the size."""
    stated, shape, dynamic = op.integers("static_output_shape"), ranked_shape(op.result), iter(op.operands[1:])
    if tuple(stated) == shape:
        return
    if any(ir.DYNAMIC not in sizes and sizes[0] != sizes[1] for sizes in zip(stated, shape, strict=True)):
        raise Blocked("its `output_shape` contradicts its result type", "Correct one of them.")
    if stated.count(ir.DYNAMIC) != len(op.operands) - 1:
        raise ir.Malformed("it has not one operand for each dynamic size")
    given = [next(dynamic) if size == ir.DYNAMIC else None for size in stated]
    op.operands[1:] = [
        value or index_constant(rewriter.before(op), size)
        for value, size, declared in zip(given, stated, shape, strict=True)
        if declared == ir.DYNAMIC
    ]
    op.attributes["static_output_shape"] = ir.i64_array(shape)


def size_of(builder: ir.Builder, shaped: ir.Value, dimension: int) -> ir.Value:
    """Of a tensor or a memref."""
    if (size := ranked_shape(shaped)[dimension]) != ir.DYNAMIC:
        return index_constant(builder, size)
    name = "memref.dim" if isinstance(shaped.type, ir.MemRefType) else "tensor.dim"
    return builder.value(name, [shaped, index_constant(builder, dimension)], ir.INDEX)


def dynamic_sizes(builder: ir.Builder, shaped: ir.Value) -> list[ir.Value]:
    return [size_of(builder, shaped, at) for at, size in enumerate(ranked_shape(shaped)) if size == ir.DYNAMIC]


def needs_output_shape(op: ir.Op) -> bool:
    """Whether an `expand_shape` makes several dynamic dimensions of one."""
    shape = ranked_shape(op.result)
    return any([shape[at] for at in group].count(ir.DYNAMIC) > 1 for group in reassociation(op))


def output_sizes(op: ir.Op, builder: ir.Builder) -> list[ir.Value]:
    """Each entry of the `output_shape` of an `expand_shape`."""
    stated = op.integers("static_output_shape")
    if stated.count(ir.DYNAMIC) != len(op.operands) - 1:
        raise ir.Malformed("it has not one operand for each dynamic size")
    dynamic = iter(op.operands[1:])
    return [next(dynamic) if size == ir.DYNAMIC else index_constant(builder, size) for size in stated]


def drop_output_shape(op: ir.Op) -> None:
    del op.attributes["static_output_shape"], op.operands[1:]


def cast_if_same_rank(op: ir.Op, rewriter: StepRewriter) -> bool:
    """Some releases demand that a reshape changes the rank. Tells whether the op is now a `cast`."""
    if len(ranked_shape(op.operands[0])) != len(ranked_shape(op.result)):
        return False
    del op.attributes["reassociation"], op.operands[1:]
    op.attributes.pop("static_output_shape", None)
    rewriter.rename(op, f"{op.dialect}.cast")
    return True
