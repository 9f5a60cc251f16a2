"""The scf dialect."""

from __future__ import annotations

from irupgrade import ir

from .line import Line
from .registry import prints
from .shared import while_loop

prints("scf.while")(while_loop)


def _carried(line: Line, keyword: str, arguments: list[ir.Value], values: list[ir.Value]) -> None:
    """(keyword assignments `->` result-types)?"""
    if values:
        line.write(keyword + line.assignments(arguments, values), line.arrow_types(parenthesized=True))


def _body(line: Line, op: ir.Op) -> None:
    line.write(*op.regions)
    line.dictionary()


@prints("scf.execute_region")
def execute_region(line: Line, op: ir.Op) -> None:
    """(`->` result-types)? `no_inline`? region attr-dict"""
    line.write(line.arrow_types())
    line.flag("no_inline", "no_inline")
    _body(line, op)


@prints("scf.for")
def for_loop(line: Line, op: ir.Op) -> None:
    """`unsigned`? value `=` use `to` use `step` use (`iter_args` carried)? (`:` type)? region attr-dict"""
    counter, *carried = op.regions[0].entry.arguments
    lower, upper, step = map(line.name, op.operands[:3])
    line.flag("unsigned", "unsignedCmp")
    line.write(f"{line.name(counter)} = {lower} to {upper} step {step}")
    _carried(line, "iter_args", carried, op.operands[3:])
    line.write("" if counter.type == ir.INDEX else f": {line.types([counter])}")
    _body(line, op)


@prints("scf.if")
def conditional(line: Line, op: ir.Op) -> None:
    """use (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    line.write(line.uses(op.operands), line.arrow_types(parenthesized=True), then)
    if otherwise.blocks:
        line.write("else", otherwise)
    line.dictionary()


@prints("scf.parallel")
def parallel(line: Line, op: ir.Op) -> None:
    """variables `=` (uses) `to` (uses) `step` (uses) (`init` (uses))? (`->` result-types)? region attr-dict"""
    lower, upper, steps, initial = map(line.uses, line.operands)
    line.write(f"({line.uses(op.regions[0].entry.arguments)}) = ({lower}) to ({upper}) step ({steps})")
    line.write(f"init ({initial})" if initial else "", line.arrow_types())
    _body(line, op)


@prints("scf.reduce")
def reduce(line: Line, op: ir.Op) -> None:
    """`(` use `)` `:` type region"""
    line.attach(f"({line.uses(op.operands)})")
    line.write(":", line.types(op.operands), *op.regions)


@prints("scf.forall")
def forall(line: Line, op: ir.Op) -> None:
    """variables (`in` indices | `=` indices `to` indices `step` indices) (`shared_outs` carried)? region attr-dict"""
    *bounds, outputs = line.operands
    static = [line.take_integers(name) for name in ("staticLowerBound", "staticUpperBound", "staticStep")]
    lower, upper, steps = map(line.mixed_indices, bounds, static)
    arguments, rank = op.regions[0].entry.arguments, len(static[0])
    is_normalized = set(static[0]) <= {0} and set(static[2]) <= {1}
    line.write(f"({line.uses(arguments[:rank])})")
    line.write(f"in ({upper})" if is_normalized else f"= ({lower}) to ({upper}) step ({steps})")
    _carried(line, "shared_outs", arguments[rank:], outputs)
    _body(line, op)


@prints("scf.foreach_thread")
def foreach_thread(line: Line, op: ir.Op) -> None:
    """variables `in` (uses) (`shared_outs` carried)? region attr-dict. LLVM 15 has result types and no outputs."""
    counts, *outputs = line.operands
    arguments = op.regions[0].entry.arguments
    line.write(f"({line.uses(arguments[: len(counts)])}) in ({line.uses(counts)})")
    if outputs:
        _carried(line, "shared_outs", arguments[len(counts) :], outputs[0])
    else:
        line.write(line.arrow_types(parenthesized=True))
    _body(line, op)


prints("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently")(_body)


@prints("scf.SwitchCases")
def switch_cases(line: Line, values: ir.Attribute, regions: list[ir.Region]) -> None:
    """(`case` integer region)*"""
    for value, region in zip(ir.integers_of(values) or (), regions, strict=True):
        line.attach(f"\ncase {value}")
        line.write(region)
