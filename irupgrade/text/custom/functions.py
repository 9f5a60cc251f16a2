"""The syntax that the function ops of all dialects share."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.records import dataclass, field
from irupgrade.text.ops.custom_parser import CustomParser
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


def function(parser: CustomParser, op: OperationState) -> None:
    """function ::= visibility? symbol-name signature attr-dict-with-keyword region?"""
    visibility(parser, op)
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    found = signature(parser)
    name = "function_type" if op.field("function_type") else "type"
    op.attributes[name] = ir.TypeAttr(ir.FunctionType(tuple(found.inputs), tuple(found.results)))
    found.add_attributes(op)
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region(found.arguments) if parser.at("{") else None)


def visibility(parser: CustomParser, op: OperationState) -> None:
    """visibility ::= (`public` | `private` | `nested`)?"""
    if (word := parser.peek_word()) in _VISIBILITIES:
        parser.accept(word)
        op.attributes["sym_visibility"] = ir.StringAttr(word)


def signature(parser: CustomParser, *, allow_variadic: bool = False) -> Signature:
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


def _input(parser: CustomParser, found: Signature, allow_variadic: bool) -> None:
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


def _attributes(parser: CustomParser) -> ir.DictionaryAttr:
    return ir.DictionaryAttr.of(parser.dictionary() if parser.at("{") else {})
