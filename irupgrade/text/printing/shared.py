"""Syntax that the ops of several dialects share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irupgrade import ir

from .attributes import symbol
from .line import Line, split

_OLD_DYNAMIC_SIZE = -1


def function(line: Line, op: ir.Op) -> None:
    """visibility? symbol-name signature attr-dict-with-keyword region?"""
    visibility = line.take("sym_visibility")
    line.write(visibility.value if isinstance(visibility, ir.StringAttr) else "")
    type = line.take_as("function_type" if line.field("function_type") else "type", ir.TypeAttr).value
    if not isinstance(type, ir.FunctionType):
        raise ir.Malformed("function_type")
    line.write(symbol(line.take_as("sym_name", ir.StringAttr).value) + signature(line, type.inputs, type.results))
    line.dictionary("attributes")
    if op.regions[0].blocks:
        line.write(op.regions[0])


def signature(line: Line, inputs: Sequence[ir.Type], results: Sequence[ir.Type], *, is_variadic: bool = False) -> str:
    """`(` (input | `...`),* `)` (`->` (type | `(` (type dictionary?),* `)`))?"""
    blocks = line.op.regions[0].blocks
    parameters = list(with_attributes(line, inputs, "arg_attrs"))
    for position, argument in enumerate(blocks[0].arguments if blocks else ()):
        location = f" loc({line.nodes.location(argument.location)})" if argument.location else ""
        parameters[position] = f"{line.name(argument)}: {parameters[position]}{location}"
    arrow = f" -> {result_list(line, results)}" if results else ""
    return f"({', '.join(parameters + ['...'] * is_variadic)}){arrow}"


def result_list(line: Line, results: Sequence[ir.Type]) -> str:
    """type | `(` (type dictionary?),* `)`"""
    listed = ", ".join(with_attributes(line, results, "res_attrs"))
    is_bare = len(results) == 1 and listed == line.nodes(results[0]) and not listed.startswith("(")
    return listed if is_bare else f"({listed})"


def with_attributes(line: Line, types: Sequence[ir.Type], name: str) -> Iterator[str]:
    listed = line.take(name)
    for position, type in enumerate(types):
        attributes = listed.items[position] if isinstance(listed, ir.ArrayAttr) else None
        entries = dict(attributes.entries) if isinstance(attributes, ir.DictionaryAttr) else {}
        yield line.nodes(type) + (f" {line.nodes.dictionary(entries)}" if entries else "")


def select(line: Line, op: ir.Op) -> None:
    """use `,` use `,` use attr-dict `:` (condition-type `,`)? type"""
    line.write(line.uses(op.operands))
    line.dictionary_and_types(op.results if op.operands[0].type == ir.I1 else [op.operands[0], op.result])


def nothing(line: Line, *_: object) -> None:
    """For a directive that only works something out."""


def conversion(line: Line, op: ir.Op) -> None:
    """use attr-dict `:` type `to` type"""
    line.write(line.uses(op.operands))
    line.dictionary_and_types(op.operands)
    line.write("to", line.types(op.results))


def returned(line: Line, op: ir.Op) -> None:
    """use,* attr-dict (`:` type,*)?"""
    line.write(line.uses(op.operands))
    line.dictionary()
    line.write(f": {line.types(op.operands)}" if op.operands else "")


def reshape(line: Line, op: ir.Op) -> None:
    """use array attr-dict `:` type `into` type"""
    line.write(line.uses(op.operands), line.nodes(line.take_as("reassociation", ir.ArrayAttr)))
    line.dictionary_and_types(op.operands)
    line.write("into", line.types(op.results))


def destination(line: Line, block: ir.Block, values: Sequence[ir.Value]) -> str:
    """destination ::= block uses-and-types?"""
    return line.name(block) + line.uses_and_types(values)


def destinations(line: Line, blocks: Sequence[ir.Block], values: Sequence[ir.Value], sizes: str) -> list[str]:
    """The attribute `sizes` says how many of the values go to each block."""
    return [destination(line, *each) for each in zip(blocks, split(values, line.take_integers(sizes)), strict=True)]


def switch_cases(line: Line, *_: object) -> None:
    """`default` `:` destination (`,` integer `:` destination)*"""
    default, *blocks = line.op.successors
    values = ir.integers_of(line.op.attributes.get("case_values")) or []
    targets = destinations(line, blocks, line.operands[2], "case_operand_segments")
    cases = [("default", destination(line, default, line.operands[1])), *zip(values, targets, strict=True)]
    line.attach(",".join(f"\n  {value}: {target}" for value, target in cases) + "\n")


def while_loop(line: Line, op: ir.Op) -> None:
    """assignments? `:` function-type region `do` region attr-dict-with-keyword"""
    condition, body = op.regions
    line.write(line.assignments(condition.entry.arguments, op.operands) if op.operands else "")
    line.write(":", line.signature(), condition, "do", body)
    line.dictionary("attributes")


def index_list(line: Line, values: list[ir.Value], static: ir.Attribute | None, *options: object) -> None:
    """`[` (use | integer),* `]`, or in parentheses if an option asks for them"""
    brackets = "()" if any("Paren" in each for each in options if isinstance(each, str)) else "[]"
    _bracketed(line, brackets, line.mixed_indices(values, ir.integers_of(static) or ()))


def old_size_list(line: Line, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """The same, from when -1 stood for a dynamic size."""
    _bracketed(line, "[]", line.mixed_indices(values, ir.integers_of(static) or (), _OLD_DYNAMIC_SIZE))


def _bracketed(line: Line, brackets: str, text: str) -> None:
    line.write(f"{brackets[0]}{text}{brackets[1]}")
