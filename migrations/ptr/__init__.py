"""The history of the ptr dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import (
    Blocked,
    Everywhere,
    Step,
)
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.printer import NodePrinter

_BARE = ir.DialectType("ptr", ("ptr",))
_GENERIC = ir.DialectType("ptr", ("ptr<", ir.DialectAttr("ptr", ("generic_space",)), ">"))


def _with_memory_space(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectType) or (node.dialect, node.mnemonic) != ("ptr", "ptr"):
        return None
    if node == _BARE:
        return _GENERIC
    if "#" not in NodePrinter(LATEST)(node):
        remedy = "Name the memory space by an attribute of the dialect that defines it, such as `#llvm.address_space`."
        raise Blocked("the memory space of a `!ptr.ptr` is a builtin attribute, which LLVM 21 rejects", remedy)
    return None


memory_space = Step(
    id="ptr.memory-space",
    release=21,
    reason="A pointer must name its memory space, by an attribute that describes it.",
    action=Everywhere(_with_memory_space, only_with="ptr"),
    covers=("!ptr.ptr", "memorySpace"),
    back=Everywhere(lambda node: _BARE if node == _GENERIC else None, only_with="ptr"),
    example='%0 = "builtin.unrealized_conversion_cast"() : () -> !ptr.ptr',
)

STEPS: list[Step] = [memory_space]
