"""Whether two pieces of IR are the same, locations aside."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from .ops import Block, Op, Value


def same_ops(one: Op, other: Op) -> bool:
    return all(left == right for left, right in zip_longest(_outline(one), _outline(other)))


def _outline(root: Op) -> Iterator[tuple[object, ...]]:
    """Each op, with its values and blocks numbered in the order that they are first mentioned."""
    numbers: dict[Value | Block, int] = {}
    for op in root.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        values = [*op.operands, *op.results, *(argument for block in blocks for argument in block.arguments)]
        yield (
            op.name,
            op.attributes,
            op.properties,
            len(op.operands),
            [(numbers.setdefault(value, len(numbers)), value.type) for value in values],
            [numbers.setdefault(block, len(numbers)) for block in (*blocks, *op.successors)],
            [[len(block.ops) for block in region.blocks] for region in op.regions],
        )
