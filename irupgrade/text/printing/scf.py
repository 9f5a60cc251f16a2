"""The scf dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .registry import prints
from .shared import while_loop

prints("scf.while")(while_loop)


def _carried(printer: OpAsmPrinter, keyword: str, arguments: list[ir.Value], values: list[ir.Value]) -> None:
    """(keyword assignments `->` result-types)?"""
    if values:
        printer.write(keyword + printer.assignments(arguments, values), printer.arrow_types(parenthesized=True))


def _body(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.write(*op.regions)
    printer.dictionary()


@prints("scf.execute_region")
def execute_region(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`->` result-types)? `no_inline`? region attr-dict"""
    printer.write(printer.arrow_types())
    printer.flag("no_inline", "no_inline")
    _body(printer, op)


@prints("scf.for")
def for_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`unsigned`? value `=` use `to` use `step` use (`iter_args` carried)? (`:` type)? region attr-dict"""
    counter, *carried = op.regions[0].entry.arguments
    lower, upper, step = map(printer.name, op.operands[:3])
    printer.flag("unsigned", "unsignedCmp")
    printer.write(f"{printer.name(counter)} = {lower} to {upper} step {step}")
    _carried(printer, "iter_args", carried, op.operands[3:])
    printer.write("" if counter.type == ir.INDEX else f": {printer.types([counter])}")
    _body(printer, op)


@prints("scf.if")
def conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    printer.write(printer.uses(op.operands), printer.arrow_types(parenthesized=True), then)
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@prints("scf.parallel")
def parallel(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables `=` (uses) `to` (uses) `step` (uses) (`init` (uses))? (`->` result-types)? region attr-dict"""
    lower, upper, steps, initial = map(printer.uses, printer.operands)
    printer.write(f"({printer.uses(op.regions[0].entry.arguments)}) = ({lower}) to ({upper}) step ({steps})")
    printer.write(f"init ({initial})" if initial else "", printer.arrow_types())
    _body(printer, op)


@prints("scf.reduce")
def reduce(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use `)` `:` type region"""
    printer.attach(f"({printer.uses(op.operands)})")
    printer.write(":", printer.types(op.operands), *op.regions)


@prints("scf.forall")
def forall(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables (`in` indices | `=` indices `to` indices `step` indices) (`shared_outs` carried)? region attr-dict"""
    *bounds, outputs = printer.operands
    static = [printer.take_integers(name) for name in ("staticLowerBound", "staticUpperBound", "staticStep")]
    lower, upper, steps = map(printer.mixed_indices, bounds, static)
    arguments, rank = op.regions[0].entry.arguments, len(static[0])
    is_normalized = set(static[0]) <= {0} and set(static[2]) <= {1}
    printer.write(f"({printer.uses(arguments[:rank])})")
    printer.write(f"in ({upper})" if is_normalized else f"= ({lower}) to ({upper}) step ({steps})")
    _carried(printer, "shared_outs", arguments[rank:], outputs)
    _body(printer, op)


@prints("scf.foreach_thread")
def foreach_thread(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables `in` (uses) (`shared_outs` carried)? region attr-dict. LLVM 15 has result types and no outputs."""
    counts, *outputs = printer.operands
    arguments = op.regions[0].entry.arguments
    printer.write(f"({printer.uses(arguments[: len(counts)])}) in ({printer.uses(counts)})")
    if outputs:
        _carried(printer, "shared_outs", arguments[len(counts) :], outputs[0])
    else:
        printer.write(printer.arrow_types(parenthesized=True))
    _body(printer, op)


prints("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently")(_body)


@prints("scf.SwitchCases")
def switch_cases(printer: OpAsmPrinter, values: ir.Attribute, regions: list[ir.Region]) -> None:
    """(`case` integer region)*"""
    for value, region in zip(ir.integers_of(values) or (), regions, strict=True):
        printer.attach(f"\ncase {value}")
        printer.write(region)
