"""The linalg dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.custom.linalg_named import default_maps
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.field_printer import case_name

from .registry import prints
from .shared import index_list, nothing, old_size_list, returned

_TRAIT = ("doc", "indexing_maps", "iterator_types", "library_call")

prints("linalg.DynamicIndexList")(index_list)
prints("linalg.OperandsOrIntegersSizesList")(old_size_list)
prints("linalg.FillOpRegion")(nothing)
prints("linalg.yield")(returned)


def _ins_outs(printer: OpAsmPrinter, inputs: list[ir.Value], outputs: list[ir.Value]) -> None:
    """(`ins` uses-and-types)? (`outs` uses-and-types)?"""
    for keyword, values in (("ins", inputs), ("outs", outputs)):
        printer.write(keyword + printer.uses_and_types(values) if values else "")


def _all_but_last_are_inputs(printer: OpAsmPrinter) -> None:
    outputs = len(printer.op.operands) // 2 if printer.op.name == "linalg.reduce" else 1
    _ins_outs(printer, printer.op.operands[:-outputs], printer.op.operands[-outputs:])


def _arguments_and_region(printer: OpAsmPrinter, region: ir.Region) -> None:
    """`(` (value `:` type),* `)` region"""
    arguments = ", ".join(f"{printer.name(each)}: {printer.types([each])}" for each in region.entry.arguments)
    printer.write(f"({arguments})", region)


@prints("linalg.*")
def named_op(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`kind` `=` attribute)? (`indexing_maps` `=` attribute)? attr-dict ins-outs (`->` result-types)?"""
    if printer.field("kind"):
        printer.write(f"kind={printer.nodes(printer.take_as('kind', ir.Attribute))}")
    maps = printer.field("indexing_maps") and printer.take("indexing_maps")
    if maps and (op.name == "linalg.contract" or maps != default_maps(op)):
        printer.write(f"indexing_maps = {printer.nodes(maps)}")
    printer.dictionary()
    _ins_outs(printer, *printer.operands)
    printer.write(printer.arrow_types())


@prints("linalg.generic")
def generic(printer: OpAsmPrinter, op: ir.Op) -> None:
    """dictionary ins-outs (`attrs` `=` dictionary)? region (`->` result-types)?"""
    trait = {name: value for name in _TRAIT if (value := printer.take(name))}
    iterators = printer.take_as("iterator_types", ir.ArrayAttr).items
    trait["iterator_types"] = ir.ArrayAttr(tuple(ir.StringAttr(case_name(printer, each)) for each in iterators))
    printer.write(printer.nodes.dictionary(trait))
    _ins_outs(printer, *printer.operands)
    printer.dictionary("attrs =")
    printer.write(*op.regions, printer.arrow_types())


@prints("linalg.map")
def map_op(printer: OpAsmPrinter, op: ir.Op) -> None:
    """ins-outs attr-dict arguments-and-region"""
    _all_but_last_are_inputs(printer)
    printer.dictionary()
    _arguments_and_region(printer, op.regions[0])


@prints("linalg.reduce", "linalg.transpose", "linalg.broadcast")
def along_dimensions(printer: OpAsmPrinter, op: ir.Op) -> None:
    """ins-outs (`dimensions` | `permutation`) `=` `[` integer,* `]` attr-dict arguments-and-region?"""
    name = "permutation" if op.name == "linalg.transpose" else "dimensions"
    _all_but_last_are_inputs(printer)
    printer.write(f"{name} = {printer.take_integers(name)}")
    printer.dictionary()
    if op.name == "linalg.reduce":
        _arguments_and_region(printer, op.regions[0])


@prints("linalg.tiled_loop")
def tiled_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(values) `=` (uses) `to` (uses) `step` (uses) (`ins` loop-operands)? (`outs` loop-operands)?
    `iterators` strings (`distribution` strings)? region attr-dict
    """
    lower, upper, steps, inputs, outputs = printer.operands
    counters, *arguments = split(op.regions[0].entry.arguments, [len(lower), len(inputs), len(outputs)])
    printer.write("({}) = ({}) to ({}) step ({})".format(*map(printer.uses, (counters, lower, upper, steps))))
    for keyword, named, values in zip(("ins", "outs"), arguments, (inputs, outputs), strict=True):
        pairs = zip(named, values, strict=True)
        listed = ", ".join(
            f"{printer.name(name)} = {printer.name(value)}: {printer.types([value])}" for name, value in pairs
        )
        printer.write(listed and f"{keyword} ({listed})")
    for keyword, name in (("iterators", "iterator_types"), ("distribution", "distribution_types")):
        if strings := printer.take(name):
            printer.write(keyword + printer.nodes(strings))
    printer.write(*op.regions)
    printer.dictionary()
