"""How an array type is spelled."""

import re
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Everywhere, Step

_STRING_OR_TIGHT_SIZE = re.compile(r'"(?:[^"\\]|\\.)*"|\barray\s*<\s*(\d+)\s*x(?=\w)')


def _loosened(found: re.Match[str]) -> str:
    return f"array<{found[1]} x " if found[1] else found[0]


def _with_blanks(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectType) or node.dialect != "llvm":
        return None
    body = tuple(_STRING_OR_TIGHT_SIZE.sub(_loosened, part) if isinstance(part, str) else part for part in node.body)
    return None if body == node.body else replace(node, body=body)


array_blanks = Step(
    id="llvm.array-blanks",
    release=16,
    reason="`!llvm.array<4xf32>` needs a blank after the `x`.",
    action=Everywhere(_with_blanks, only_with="llvm"),
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.array<2 x array<4xf32>>',
)
