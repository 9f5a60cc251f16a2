"""The bufferization dialect."""

from __future__ import annotations

from irupgrade import ir

from .line import Line
from .registry import prints


@prints("bufferization.alloc_tensor")
def alloc_tensor(line: Line, op: ir.Op) -> None:
    """`(` use,* `)` (`copy` `(` use `)`)? (`size_hint` `=` use)? attr-dict `:` type"""
    sizes, copy, *hint = map(line.uses, line.operands)
    line.attach(f"({sizes})")
    line.write(copy and f"copy({copy})", *(f"size_hint={each}" for each in hint if each))
    line.dictionary_and_types(op.results)
