"""Entries that are text. A reader parses each on its own, so two of them never share a distinct attribute."""

from __future__ import annotations

from collections import defaultdict

from irupgrade import ir
from irupgrade.errors import Finding
from irupgrade.ir.findings import (
    BYTECODE_ENCODING,
    in_file,
)
from irupgrade.ir.traversal import unseen_within
from irupgrade.text.nodes.printer import NodePrinter

from .codec import Codecs

_REMEDY = "Write text, which keeps them shared."


class EntryPrinter(NodePrinter):
    """Prints text entries, and notes the distinct attributes that end up in more than one."""

    def __init__(self, module: ir.Module, release: int, codecs: Codecs) -> None:
        super().__init__(release)
        self._module = module
        self._holders: defaultdict[int, dict[str, ir.Node]] = defaultdict(dict)
        self._codecs = codecs
        self._asked: set[str] = set()
        self._names: dict[int, ir.Attribute] = {}

    def entry(self, node: ir.Node) -> str:
        text = self(node)
        for inner in unseen_within([node], {}) if "distinct[" in text else ():
            if isinstance(inner, ir.DistinctAttr) and inner.id not in self._names:
                self._holders[inner.id][text] = node
        return text

    def note_own_entry(self, attribute: ir.DistinctAttr) -> None:
        self._holders[attribute.id][""] = attribute

    def warnings(self) -> list[Finding]:
        split = [node for holders in self._holders.values() if len(holders) > 1 for node in holders.values()]
        names = sorted({f"#{node.dialect}.{node.mnemonic}" for node in split if isinstance(node, ir.DialectAttr)})
        message = (
            f"in bytecode for LLVM {self.release}, each {', '.join(names) or 'attribute'} gets its own copy of the"
            " distinct attributes that it shares with others. Hints that rely on them are lost, and debug info may"
            " fail on export to LLVM IR"
        )
        return [in_file(self._module.name, message, _REMEDY, id=BYTECODE_ENCODING)] if split else []

    def _attribute(self, attribute: ir.Node) -> str:
        if isinstance(attribute, ir.DistinctAttr):
            attribute = self._names.get(attribute.id, attribute)
        elif isinstance(attribute, ir.DialectAttr) and attribute.dialect not in self._asked:
            self._asked.add(attribute.dialect)
            self._names |= self._codecs[attribute.dialect].names_for_distinct(self._module, self.release)
        return super()._attribute(attribute)
