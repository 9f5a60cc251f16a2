"""Reaching every attribute and type of a module, however deep it hides. Shared nodes are visited once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import is_
from typing import Any, TypeVar, cast

from .attributes import DenseArrayAttr, DenseStringsAttr, FileLoc
from .ops import Op
from .types import Attribute, Node

NodeT = TypeVar("NodeT", bound=Node)

_LEAVES = (FileLoc, DenseArrayAttr, DenseStringsAttr)


def nodes_of(op: Op) -> list[Node]:
    """The attributes, types and locations that `op` itself holds."""
    nodes: list[Node] = [*op.attributes.values()]
    nodes += [result.type for result in op.results]
    if op.location is not None:
        nodes.append(op.location)
    if isinstance(op.properties, Attribute):
        nodes.append(op.properties)
    for region in op.regions:
        for block in region.blocks:
            for argument in block.arguments:
                nodes += [argument.type, argument.location] if argument.location else [argument.type]
    return nodes


def unseen_within(nodes: Iterable[Node], seen: dict[int, Node]) -> Iterator[Node]:
    """`nodes` and all within them, except those in `seen`, to which they are added."""
    pending: list[object] = [node for node in nodes if id(node) not in seen]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            pending += item
        elif isinstance(item, Node) and id(item) not in seen:
            seen[id(item)] = item
            yield item
            if not isinstance(item, _LEAVES):
                pending += [getattr(item, name) for name in item.__match_args__]


class Substitution:
    """Applies `replace` to a node and to all within it, innermost first. `replace` returns None to keep a node."""

    def __init__(self, replace: Callable[[Node], Node | None]) -> None:
        self._replace = replace
        self._done: dict[int, tuple[Node, Node]] = {}  # holds the old node too, so that its id stays taken

    def __call__(self, node: NodeT) -> NodeT:
        done = self._done.get(id(node))
        if done is None:
            rebuilt: Node = node
            if not isinstance(node, _LEAVES):
                fields = tuple([getattr(node, name) for name in node.__match_args__])
                if (new_fields := self._within(fields)) is not fields:
                    rebuilt = type(node)(*new_fields)
            done = self._done[id(node)] = (node, self._replace(rebuilt) or rebuilt)
        return cast("NodeT", done[1])

    def _within(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        new = [
            self(item) if isinstance(item, Node) else self._within(item) if isinstance(item, tuple) else item
            for item in items
        ]
        return items if all(map(is_, new, items)) else tuple(new)

    def apply(self, op: Op) -> bool:
        """Substitute in what `op` itself holds, and tell whether anything changed."""
        if all(self(node) is node for node in nodes_of(op)):
            return False
        op.attributes = {name: self(value) for name, value in op.attributes.items()}
        op.location = op.location and self(op.location)
        if isinstance(op.properties, Attribute):
            op.properties = self(op.properties)
        arguments = [argument for region in op.regions for block in region.blocks for argument in block.arguments]
        for value in (*op.results, *arguments):
            value.type = self(value.type)
            value.location = value.location and self(value.location)
        return True
