"""The bufferization dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .registry import prints


@prints("bufferization.alloc_tensor")
def alloc_tensor(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use,* `)` (`copy` `(` use `)`)? (`size_hint` `=` use)? attr-dict `:` type"""
    sizes, copy, *hint = map(printer.uses, printer.operands)
    printer.attach(f"({sizes})")
    printer.write(copy and f"copy({copy})", *(f"size_hint={each}" for each in hint if each))
    printer.dictionary_and_types(op.results)
