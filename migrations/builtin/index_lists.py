"""Lists that mix constants with operands, such as a slice's sizes: a sentinel stands where an operand goes."""

from collections.abc import Iterable, Sequence

from irupgrade import ir
from irupgrade.chain import OnOps, StepRewriter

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
