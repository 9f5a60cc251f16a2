"""The linalg dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.custom.linalg_named import default_maps

from .attributes import case_name
from .line import Line, split
from .registry import prints
from .shared import index_list, nothing, old_size_list, returned

_TRAIT = ("doc", "indexing_maps", "iterator_types", "library_call")

prints("linalg.DynamicIndexList")(index_list)
prints("linalg.OperandsOrIntegersSizesList")(old_size_list)
prints("linalg.FillOpRegion")(nothing)
prints("linalg.yield")(returned)


def _ins_outs(line: Line, inputs: list[ir.Value], outputs: list[ir.Value]) -> None:
    """(`ins` uses-and-types)? (`outs` uses-and-types)?"""
    for keyword, values in (("ins", inputs), ("outs", outputs)):
        line.write(keyword + line.uses_and_types(values) if values else "")


def _all_but_last_are_inputs(line: Line) -> None:
    outputs = len(line.op.operands) // 2 if line.op.name == "linalg.reduce" else 1
    _ins_outs(line, line.op.operands[:-outputs], line.op.operands[-outputs:])


def _arguments_and_region(line: Line, region: ir.Region) -> None:
    """`(` (value `:` type),* `)` region"""
    arguments = ", ".join(f"{line.name(each)}: {line.types([each])}" for each in region.entry.arguments)
    line.write(f"({arguments})", region)


@prints("linalg.*")
def named_op(line: Line, op: ir.Op) -> None:
    """(`kind` `=` attribute)? (`indexing_maps` `=` attribute)? attr-dict ins-outs (`->` result-types)?"""
    if line.field("kind"):
        line.write(f"kind={line.nodes(line.take_as('kind', ir.Attribute))}")
    maps = line.field("indexing_maps") and line.take("indexing_maps")
    if maps and (op.name == "linalg.contract" or maps != default_maps(op)):
        line.write(f"indexing_maps = {line.nodes(maps)}")
    line.dictionary()
    _ins_outs(line, *line.operands)
    line.write(line.arrow_types())


@prints("linalg.generic")
def generic(line: Line, op: ir.Op) -> None:
    """dictionary ins-outs (`attrs` `=` dictionary)? region (`->` result-types)?"""
    trait = {name: value for name in _TRAIT if (value := line.take(name))}
    iterators = line.take_as("iterator_types", ir.ArrayAttr).items
    trait["iterator_types"] = ir.ArrayAttr(tuple(ir.StringAttr(case_name(line, each)) for each in iterators))
    line.write(line.nodes.dictionary(trait))
    _ins_outs(line, *line.operands)
    line.dictionary("attrs =")
    line.write(*op.regions, line.arrow_types())


@prints("linalg.map")
def map_op(line: Line, op: ir.Op) -> None:
    """ins-outs attr-dict arguments-and-region"""
    _all_but_last_are_inputs(line)
    line.dictionary()
    _arguments_and_region(line, op.regions[0])


@prints("linalg.reduce", "linalg.transpose", "linalg.broadcast")
def along_dimensions(line: Line, op: ir.Op) -> None:
    """ins-outs (`dimensions` | `permutation`) `=` `[` integer,* `]` attr-dict arguments-and-region?"""
    name = "permutation" if op.name == "linalg.transpose" else "dimensions"
    _all_but_last_are_inputs(line)
    line.write(f"{name} = {line.take_integers(name)}")
    line.dictionary()
    if op.name == "linalg.reduce":
        _arguments_and_region(line, op.regions[0])


@prints("linalg.tiled_loop")
def tiled_loop(line: Line, op: ir.Op) -> None:
    """(values) `=` (uses) `to` (uses) `step` (uses) (`ins` loop-operands)? (`outs` loop-operands)?
    `iterators` strings (`distribution` strings)? region attr-dict
    """
    lower, upper, steps, inputs, outputs = line.operands
    counters, *arguments = split(op.regions[0].entry.arguments, [len(lower), len(inputs), len(outputs)])
    line.write("({}) = ({}) to ({}) step ({})".format(*map(line.uses, (counters, lower, upper, steps))))
    for keyword, named, values in zip(("ins", "outs"), arguments, (inputs, outputs), strict=True):
        pairs = zip(named, values, strict=True)
        listed = ", ".join(f"{line.name(name)} = {line.name(value)}: {line.types([value])}" for name, value in pairs)
        line.write(listed and f"{keyword} ({listed})")
    for keyword, name in (("iterators", "iterator_types"), ("distribution", "distribution_types")):
        if strings := line.take(name):
            line.write(keyword + line.nodes(strings))
    line.write(*op.regions)
    line.dictionary()
