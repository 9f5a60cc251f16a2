"""The syntax that the function ops of all dialects share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import symbol
from irupgrade.text.ops.state import Argument, OperationState

_VISIBILITIES = ("public", "private", "nested")


@dataclass
class Signature:
    arguments: list[Argument] = field(default_factory=list)  # empty if they have no names
    inputs: list[ir.Type] = field(default_factory=list)
    results: list[ir.Type] = field(default_factory=list)
    input_attributes: list[ir.DictionaryAttr] = field(default_factory=list)
    result_attributes: list[ir.DictionaryAttr] = field(default_factory=list)
    is_variadic: bool = False

    def add_attributes(self, op: OperationState) -> None:
        for name, dictionaries in (("arg_attrs", self.input_attributes), ("res_attrs", self.result_attributes)):
            if any(each.entries for each in dictionaries):
                op.attributes[name] = ir.ArrayAttr(tuple(dictionaries))


def parse_function(parser: OpAsmParser, op: OperationState) -> None:
    """function ::= visibility? symbol-name signature attr-dict-with-keyword region?"""
    visibility(parser, op)
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    found = parse_signature(parser)
    name = "function_type" if op.field("function_type") else "type"
    op.attributes[name] = ir.TypeAttr(ir.FunctionType(tuple(found.inputs), tuple(found.results)))
    found.add_attributes(op)
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region(found.arguments) if parser.at("{") else None)


def print_function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """visibility? symbol-name signature attr-dict-with-keyword region?"""
    visibility = printer.take("sym_visibility")
    printer.write(visibility.value if isinstance(visibility, ir.StringAttr) else "")
    type = printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    if not isinstance(type, ir.FunctionType):
        raise ir.Malformed("function_type")
    printer.write(
        symbol(printer.take_as("sym_name", ir.StringAttr).value) + print_signature(printer, type.inputs, type.results)
    )
    printer.dictionary("attributes")
    if op.regions[0].blocks:
        printer.write(op.regions[0])


def visibility(parser: OpAsmParser, op: OperationState) -> None:
    """visibility ::= (`public` | `private` | `nested`)?"""
    if (word := parser.peek_word()) in _VISIBILITIES:
        parser.accept(word)
        op.attributes["sym_visibility"] = ir.StringAttr(word)


def parse_signature(parser: OpAsmParser, *, allow_variadic: bool = False) -> Signature:
    """signature ::= `(` (input | `...`),* `)` (`->` (type | `(` (type dictionary?),* `)`))?"""
    found = Signature()

    def result() -> None:
        found.results.append(parser.type())
        found.result_attributes.append(_attributes(parser))

    parser.delimited("(", lambda: _input(parser, found, allow_variadic), ")")
    if parser.accept("->"):
        if parser.at("("):
            parser.delimited("(", result, ")")
        else:
            found.results.append(parser.type())
    return found


def _input(parser: OpAsmParser, found: Signature, allow_variadic: bool) -> None:
    """input ::= (value `:`)? type dictionary? location?. Either all have names or none has."""
    if found.is_variadic:
        raise parser.error("expected `)` after `...`")
    if allow_variadic and parser.accept("..."):
        found.is_variadic = True
        return
    name = parser.argument_name() if (found.arguments if found.inputs else parser.at("%")) else None
    value = ir.Value(parser.colon_type() if name else parser.type())
    found.inputs.append(value.type)
    found.input_attributes.append(_attributes(parser))
    parser.trailing_location(value)
    if name:
        found.arguments.append(Argument(name, value))


def _attributes(parser: OpAsmParser) -> ir.DictionaryAttr:
    return ir.DictionaryAttr.of(parser.dictionary() if parser.at("{") else {})


def print_signature(
    printer: OpAsmPrinter, inputs: Sequence[ir.Type], results: Sequence[ir.Type], *, is_variadic: bool = False
) -> str:
    """`(` (input | `...`),* `)` (`->` (type | `(` (type dictionary?),* `)`))?"""
    blocks = printer.op.regions[0].blocks
    parameters = list(with_attributes(printer, inputs, "arg_attrs"))
    for position, argument in enumerate(blocks[0].arguments[: len(inputs)] if blocks else ()):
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
