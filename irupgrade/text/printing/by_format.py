"""Printing an op by its `assemblyFormat`."""

from __future__ import annotations

from collections.abc import Sequence as Items
from typing import Any

from irupgrade import ir
from irupgrade.text.formats import (
    Code,
    Custom,
    Directive,
    Element,
    Literal,
    Oilist,
    OptionalGroup,
    Sequence,
    Variable,
    parse_format,
    walk,
)

from .attributes import attribute_text, is_flag
from .line import Line, by_group
from .registry import NoPrinter, find_directive


def print_by_format(line: Line, op: ir.Op) -> None:
    elements = parse_format(line.shape.syntax or "")
    line.shown.update(each.name for each in walk(elements) if isinstance(each, Variable) and _is_field(line, each))
    _sequence(line, elements)


def _is_field(line: Line, variable: Variable) -> bool:
    return variable.name in line.shape.field_names


def _sequence(line: Line, elements: Sequence, *, guarded: bool = False) -> None:
    for element in elements:
        match element:
            case Literal(text):
                line.literal(text)
            case Directive("attr-dict" | "attr-dict-with-keyword" as name):
                line.dictionary("" if name == "attr-dict" else "attributes")
            case Directive("prop-dict"):
                _property_dictionary(line)
            case Directive("functional-type", (inputs, results)):
                line.write(line.nodes.signature(_types(line, inputs), _types(line, results)))
            case Custom(name, arguments):
                find_directive(line.op.dialect, name)(line, *[_value(line, each) for each in arguments])
            case OptionalGroup(then, otherwise, anchor):
                is_present = anchor is not None and _is_present(line, anchor)
                _sequence(line, then if is_present != (anchor in otherwise) else otherwise, guarded=True)
            case Oilist(clauses):
                for clause in clauses:
                    _sequence(line, clause if any(_is_present(line, each) for each in clause) else (), guarded=True)
            case Variable(name) | Directive("qualified", (Variable(name),)) if name in line.shape.field_names:
                _field(line, name, guarded=guarded, qualified=isinstance(element, Directive))
            case _:
                _items(line, _value(line, element))


def _property_dictionary(line: Line) -> None:
    properties = {name: value for name, value in line.other_attributes().items() if name in line.shape.field_names}
    line.shown.update(properties)
    line.write(f"<{line.nodes.dictionary(properties)}>" if properties else "")


def _field(line: Line, name: str, *, guarded: bool, qualified: bool) -> None:
    value, field = line.op.attributes.get(name), line.field(name)
    if guarded and is_flag(line, name):
        return  # the keyword before it says it all
    if field is None:  # a native enum brings its own syntax
        find_directive(line.op.dialect, name)(line, value)
    elif value is not None:
        line.write(line.nodes(value) if qualified else attribute_text(line, field, value))


def _items(line: Line, items: Items[Any]) -> None:
    for position, item in enumerate(items):
        if position:
            line.attach(",")
        line.write(
            item if isinstance(item, ir.Region) else line.nodes(item) if isinstance(item, ir.Type) else line.name(item)
        )


def _types(line: Line, element: Element) -> list[ir.Type]:
    return [each if isinstance(each, ir.Type) else each.type for each in _value(line, element)]


def _value(line: Line, element: Element) -> Any:
    """What an element stands for: an attribute or None, a string of C++, or a list."""
    op, shape = line.op, line.shape
    match element:
        case Code(text):
            return text
        case Directive("ref" | "qualified", (inner,)):
            return _value(line, inner)
        case Directive("type", (inner,)):
            return _types(line, inner)
        case Directive("operands" | "results" | "regions" | "successors" as name):
            return list(getattr(op, name))
        case Directive("attr-dict" | "prop-dict"):
            return None
        case Variable(name) if name in shape.field_names:
            return op.attributes.get(name)
        case Variable(name):
            groups = shape.operands + shape.results + shape.regions + shape.successors
            contents: list[Any] = [*line.operands, *line.results]
            contents += [*by_group(op.regions, shape.regions), *by_group(op.successors, shape.successors)]
            return contents[[group.name for group in groups].index(name)]
    raise NoPrinter


def _is_present(line: Line, element: Element) -> bool:
    match element:
        case Literal() | Code():
            return False
        case Variable(name) if name in line.shape.field_names:
            return line.is_set(name)
        case Custom(_, arguments) | Directive("functional-type" | "qualified", arguments):
            return any(
                _is_present(line, each)
                for each in arguments
                if not (isinstance(each, Directive) and each.name == "ref")
            )
    return any(not isinstance(each, ir.Region) or each.blocks for each in _value(line, element) or ())
