"""Lists that mix constants with operands, such as a slice's sizes: a sentinel stands where an operand goes."""

from collections.abc import Iterable, Sequence

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, StepRewriter

_OLD_DYNAMIC = -1

SLICE_LISTS = ("static_offsets", "static_sizes", "static_strides")


def with_one_sentinel(values: Sequence[int], operands: int) -> list[int]:
    """`values` with `ir.DYNAMIC` for each of its operands.

    Sizes and pads used -1 for that until late 2022, while in offsets and strides it has always been a real value.
    Counting the operands tells the two apart, also in a file from around the change.
    """
    if values.count(ir.DYNAMIC) == operands:
        return list(values)
    if ir.DYNAMIC in values or values.count(_OLD_DYNAMIC) != operands:
        raise ir.Malformed("its dynamic indices do not match its operands")
    return [ir.DYNAMIC if value == _OLD_DYNAMIC else value for value in values]


def index_lists_to_arrays(ops: Iterable[str], names: Sequence[str]) -> OnOps:
    """For ops whose last operand groups belong to the lists `names`, in that order."""

    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        for name, operands in zip(names, rewriter.segments(op)[-len(names) :], strict=True):
            array = ir.i64_array(with_one_sentinel(op.integers(name), len(operands)))
            if array != op.attributes[name]:
                op.attributes[name] = array

    return OnOps(tuple(ops), rewrite, tuple(names))


def with_old_sentinel(sizes: Sequence[int]) -> list[int]:
    if _OLD_DYNAMIC in sizes:
        raise Blocked("it has a static size or pad of -1, which used to stand for a dynamic one")
    return [_OLD_DYNAMIC if size == ir.DYNAMIC else size for size in sizes]


def arrays_to_index_lists(ops: Iterable[str], names: Sequence[str]) -> OnOps:
    """The way back of `index_lists_to_arrays`."""

    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        for name in names:
            if isinstance(op.attributes.get(name), ir.DenseArrayAttr):
                values = op.integers(name)
                keeps_sentinel = name in ("static_offsets", "static_strides")
                op.attributes[name] = ir.integer_list(values if keeps_sentinel else with_old_sentinel(values))

    return OnOps(tuple(ops), rewrite, tuple(names))
