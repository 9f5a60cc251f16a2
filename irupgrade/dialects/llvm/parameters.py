"""The parameters of the llvm dialect's attributes, which nest: `file = <"a.c" in "/">` holds an `#llvm.di_file`."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import TypeGuard

from irupgrade import ir
from irupgrade.text.nodes.parameters import Parameters, arguments_of, merged, parameters_of, with_parameters
from irupgrade.text.nodes.strings import STRING, unescape

# Where a parameter can hold one kind of attribute only, MLIR prints it without its name.
_IMPLIED_MNEMONICS = {
    "file": "di_file",
    "compileUnit": "di_compile_unit",
    "type": "di_subroutine_type",
    "discriminator": "di_derived_type",
    "var": "di_global_variable",
    "decl": "di_global_variable",
    **dict.fromkeys(["expr", "dataLocation", "rank", "allocated", "associated"], "di_expression"),
    "domain": "alias_scope_domain",
    "parallelAccesses": "access_group",
    "unrollAndJam": "loop_unroll_and_jam",
    **{
        name: f"loop_{name}"
        for name in ("vectorize", "interleave", "unroll", "licm", "distribute", "pipeline", "peeled", "unswitch")
    },
}
_POSITIONAL = ("di_file", "di_expression")
_LISTS = {"loop_annotation": "parallelAccesses", "di_composite_type": "elements"}


def is_llvm_attribute(node: object, *mnemonics: str) -> TypeGuard[ir.DialectAttr]:
    return isinstance(node, ir.DialectAttr) and node.dialect == "llvm" and node.mnemonic in mnemonics


def llvm_parameters(attribute: ir.DialectAttr) -> Parameters:
    """With each nested attribute as a node, whether or not its name was written."""
    return {
        name: [_named(_IMPLIED_MNEMONICS.get(name), value) for value in values]
        for name, values in parameters_of(attribute).items()
    }


def llvm_attribute(mnemonic: str, parameters: Mapping[str, Sequence[ir.Body]]) -> ir.DialectAttr:
    return with_parameters("llvm", mnemonic, parameters)


def sole_node(values: Sequence[ir.Body] | None) -> ir.Node | None:
    """The value of a parameter, if it is one attribute."""
    is_sole = values and len(values) == 1 and len(values[0]) == 1
    return values[0][0] if values and is_sole and isinstance(values[0][0], ir.Node) else None


def also_unnamed(replace: Callable[[ir.Node], ir.Node | None]) -> Callable[[ir.Node], ir.Node | None]:
    """For `Everywhere`, which cannot see the nested attributes that are written without their name."""

    def throughout(node: ir.Node) -> ir.Node | None:
        if not isinstance(node, ir.DialectAttr) or node.dialect != "llvm" or not _holds_unnamed(node):
            return replace(node)
        parameters, is_changed = llvm_parameters(node), False
        for name, values in parameters_of(node).items():
            inner = sole_node(parameters[name]) if values != parameters[name] else None
            if new := inner and throughout(inner):
                parameters[name], is_changed = [(new,)], True
        if not is_changed:
            return replace(node)
        rebuilt = llvm_attribute(node.mnemonic, parameters)
        return replace(rebuilt) or rebuilt

    return throughout


def _holds_unnamed(attribute: ir.DialectAttr) -> bool:
    is_known = attribute.mnemonic.startswith(("di_", "alias_scope")) and attribute.mnemonic not in _POSITIONAL
    return is_known and any(isinstance(part, str) and re.search(r"=\s*<", part) for part in attribute.body)


def string_of(values: Sequence[ir.Body] | None) -> str | None:
    """The value of a parameter, if it is one string."""
    match values:
        case [(ir.StringAttr(value),)]:
            return value
        case [(str(text),)] if found := STRING.fullmatch(text):
            return unescape(found[1])
    return None


def unbracketed(values: list[ir.Body]) -> list[ir.Body]:
    """Some lists are written in brackets."""
    first = values[0][0] if values else None
    if isinstance(first, str) and first.startswith("["):
        return arguments_of(ir.DialectAttr("llvm", values[0]))
    return values


def cases_of(attribute: ir.Attribute) -> list[str]:
    """Those that an enum attribute such as `#llvm.fastmath<nnan, ninf>` names."""
    return re.findall(r"[\w-]+", str(attribute.body[0]))[1:] if isinstance(attribute, ir.DialectAttr) else []


def readable_body(attribute: ir.DialectAttr) -> ir.Body:
    """MLIR reads a list without brackets only as the last parameter, though releases up to 21 print some earlier."""
    name = _LISTS.get(attribute.mnemonic, "")
    with suppress(ir.Malformed):
        parameters = parameters_of(attribute) if name else {}
        if name in list(parameters)[:-1]:
            parameters[name] = parameters.pop(name)
            return llvm_attribute(attribute.mnemonic, parameters).body
    return attribute.body


def _named(mnemonic: str | None, value: ir.Body) -> ir.Body:
    if mnemonic and isinstance(value[0], str) and value[0].startswith("<"):
        return (ir.DialectAttr("llvm", merged((mnemonic, *value))),)
    return value


class ContentNumbers:
    """Gives debug info attributes the same number if they hold the same, however each was spelled.

    Distinct attributes do not count as content.
    """

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, tuple[ir.Node, int]] = {}  # holds the node, so that its id stays taken

    def __call__(self, node: ir.Node) -> int:
        if id(node) not in self._known:
            content = self._content(node)
            self._known[id(node)] = node, self._numbers.setdefault(content, len(self._numbers))
        return self._known[id(node)][1]

    def _content(self, node: ir.Node) -> Hashable:
        if not isinstance(node, ir.DialectAttr) or node.dialect != "llvm":
            return None if isinstance(node, ir.DistinctAttr) else node
        parameters = {"": arguments_of(node)} if node.mnemonic in _POSITIONAL else llvm_parameters(node)
        return node.mnemonic, frozenset((name, *map(self.of_value, values)) for name, values in parameters.items())

    def of_value(self, value: ir.Body) -> Hashable:
        return tuple([part if isinstance(part, str) else self(part) for part in value])
