"""Syntax that the ops of several dialects share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.field_printer import symbol

_OLD_DYNAMIC_SIZE = -1


def function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """visibility? symbol-name signature attr-dict-with-keyword region?"""
    visibility = printer.take("sym_visibility")
    printer.write(visibility.value if isinstance(visibility, ir.StringAttr) else "")
    type = printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    if not isinstance(type, ir.FunctionType):
        raise ir.Malformed("function_type")
    printer.write(
        symbol(printer.take_as("sym_name", ir.StringAttr).value) + signature(printer, type.inputs, type.results)
    )
    printer.dictionary("attributes")
    if op.regions[0].blocks:
        printer.write(op.regions[0])


def signature(
    printer: OpAsmPrinter, inputs: Sequence[ir.Type], results: Sequence[ir.Type], *, is_variadic: bool = False
) -> str:
    """`(` (input | `...`),* `)` (`->` (type | `(` (type dictionary?),* `)`))?"""
    blocks = printer.op.regions[0].blocks
    parameters = list(with_attributes(printer, inputs, "arg_attrs"))
    for position, argument in enumerate(blocks[0].arguments if blocks else ()):
        location = f" loc({printer.nodes.location(argument.location)})" if argument.location else ""
        parameters[position] = f"{printer.name(argument)}: {parameters[position]}{location}"
    arrow = f" -> {result_list(printer, results)}" if results else ""
    return f"({', '.join(parameters + ['...'] * is_variadic)}){arrow}"


def result_list(printer: OpAsmPrinter, results: Sequence[ir.Type]) -> str:
    """type | `(` (type dictionary?),* `)`"""
    listed = ", ".join(with_attributes(printer, results, "res_attrs"))
    is_bare = len(results) == 1 and listed == printer.nodes(results[0]) and not listed.startswith("(")
    return listed if is_bare else f"({listed})"


def with_attributes(printer: OpAsmPrinter, types: Sequence[ir.Type], name: str) -> Iterator[str]:
    listed = printer.take(name)
    for position, type in enumerate(types):
        attributes = listed.items[position] if isinstance(listed, ir.ArrayAttr) else None
        entries = dict(attributes.entries) if isinstance(attributes, ir.DictionaryAttr) else {}
        yield printer.nodes(type) + (f" {printer.nodes.dictionary(entries)}" if entries else "")


def select(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `,` use attr-dict `:` (condition-type `,`)? type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.results if op.operands[0].type == ir.I1 else [op.operands[0], op.result])


def nothing(printer: OpAsmPrinter, *_: object) -> None:
    """For a directive that only works something out."""


def conversion(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use attr-dict `:` type `to` type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.operands)
    printer.write("to", printer.types(op.results))


def returned(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* attr-dict (`:` type,*)?"""
    printer.write(printer.uses(op.operands))
    printer.dictionary()
    printer.write(f": {printer.types(op.operands)}" if op.operands else "")


def reshape(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use array attr-dict `:` type `into` type"""
    printer.write(printer.uses(op.operands), printer.nodes(printer.take_as("reassociation", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)
    printer.write("into", printer.types(op.results))


def destination(printer: OpAsmPrinter, block: ir.Block, values: Sequence[ir.Value]) -> str:
    """destination ::= block uses-and-types?"""
    return printer.name(block) + printer.uses_and_types(values)


def destinations(
    printer: OpAsmPrinter, blocks: Sequence[ir.Block], values: Sequence[ir.Value], sizes: str
) -> list[str]:
    """The attribute `sizes` says how many of the values go to each block."""
    return [
        destination(printer, *each) for each in zip(blocks, split(values, printer.take_integers(sizes)), strict=True)
    ]


def switch_cases(printer: OpAsmPrinter, *_: object) -> None:
    """`default` `:` destination (`,` integer `:` destination)*"""
    default, *blocks = printer.op.successors
    values = ir.integers_of(printer.op.attributes.get("case_values")) or []
    targets = destinations(printer, blocks, printer.operands[2], "case_operand_segments")
    cases = [("default", destination(printer, default, printer.operands[1])), *zip(values, targets, strict=True)]
    printer.attach(",".join(f"\n  {value}: {target}" for value, target in cases) + "\n")


def while_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """assignments? `:` function-type region `do` region attr-dict-with-keyword"""
    condition, body = op.regions
    printer.write(printer.assignments(condition.entry.arguments, op.operands) if op.operands else "")
    printer.write(":", printer.signature(), condition, "do", body)
    printer.dictionary("attributes")


def index_list(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None, *options: object) -> None:
    """`[` (use | integer),* `]`, or in parentheses if an option asks for them"""
    brackets = "()" if any("Paren" in each for each in options if isinstance(each, str)) else "[]"
    _bracketed(printer, brackets, printer.mixed_indices(values, ir.integers_of(static) or ()))


def old_size_list(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """The same, from when -1 stood for a dynamic size."""
    _bracketed(printer, "[]", printer.mixed_indices(values, ir.integers_of(static) or (), _OLD_DYNAMIC_SIZE))


def _bracketed(printer: OpAsmPrinter, brackets: str, text: str) -> None:
    printer.write(f"{brackets[0]}{text}{brackets[1]}")
