"""Finding one's way in a decoded file: the graphs that ops name, and an order for a graph's operators."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irupgrade.ir.limits import FREE_EXPANSION, TooLarge

from .layout import Damaged, Record

MAIN = "main"

_MOST_COPIES = 16
_FREE_ITEMS = FREE_EXPANSION >> 10


class Graph(NamedTuple):
    region: Record
    block: Record

    @property
    def size(self) -> int:
        lists = ("operators", "tensors", "shapes", "inputs", "outputs")
        names = sum(len(each["inputs"]) + len(each["outputs"]) for each in self.block["operators"])
        return 1 + names + sum(len(self.block.get(each, ())) for each in lists)


class Graphs:
    def __init__(self, file: Record) -> None:
        self._all = [Graph(region, block) for region in file["regions"] for block in region["blocks"]]
        if not self._all:
            raise Damaged("it holds no graph")
        self._by_region = {each.region["name"]: each for each in reversed(self._all)}
        self._by_block = {(id(each.region), each.block["name"]): each for each in reversed(self._all)}
        self._used: set[int] = set()
        self._budget = _FREE_ITEMS + _MOST_COPIES * sum(each.size for each in self._all)

    def outermost(self) -> Iterator[tuple[str, Graph]]:
        """The main graph, and then any that nothing has used by the time that it is reached."""
        first = self._by_region.get(MAIN, self._all[0])
        yield MAIN, self._use(self._by_block.get((id(first.region), MAIN), first))
        for each in self._all:
            if id(each.block) not in self._used:
                is_first = each.block is each.region["blocks"][0]
                yield (each.region if is_first else each.block)["name"], self._use(each)

    def named(self, name: str, user: Graph) -> Graph:
        """A region, or as older serialisers have it, another block of the same region."""
        graph = self._by_region.get(name) or self._by_block.get((id(user.region), name))
        if graph is None:
            raise Damaged(f"it has no graph `{name}`")
        return self._use(graph)

    def _use(self, graph: Graph) -> Graph:
        """MLIR needs a copy for each use."""
        self._used.add(id(graph.block))
        self._budget -= graph.size
        if self._budget < 0:
            raise TooLarge("its graphs use each other over and over")
        return graph


def in_order(operators: list[Record], ready: set[str]) -> Iterator[Record]:
    """As they are listed, except that one comes after those that compute its inputs. `ready` needs no operator."""
    makers = {name: at for at, each in enumerate(operators) for name in each["outputs"] if name not in ready}
    seen: set[int] = set()
    pending = [(at, False) for at in reversed(range(len(operators)))]
    while pending:
        at, has_inputs = pending.pop()
        if has_inputs:
            yield operators[at]
        elif at not in seen:
            seen.add(at)
            pending.append((at, True))
            pending += [(makers[name], False) for name in reversed(operators[at]["inputs"]) if name in makers]
