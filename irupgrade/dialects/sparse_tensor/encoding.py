"""Reading and writing `#sparse_tensor.encoding<{key = value, ...}>`, whose syntax no schema describes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeGuard

from irupgrade import ir
from irupgrade.errors import Error
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.affine import print_expression
from irupgrade.text.nodes.attribute_parser import parse_attribute
from irupgrade.text.nodes.printer import NodePrinter

Entries = dict[str, str]
"""By key, the text of its value."""

_MAP = re.compile(r"(?P<symbols>\[.*?\])?\s*(?:\{.*?\})?\s*(?P<dimensions>\(.*\))\s*->\s*(?P<levels>\(.*\))")
_LEVEL_TYPE = re.compile(r"(?P<format>\w+\s*(?:\[.*\])?)\s*(?P<properties>\(.*\))?")
_SLICE = re.compile(r"\([^()]*\)")


@dataclass(frozen=True)
class LevelType:
    format: str  # such as `compressed` or `structured[2,4]`
    properties: tuple[str, ...] = ()  # such as `nonunique`

    def __str__(self) -> str:
        return f"{self.format}({', '.join(self.properties)})" if self.properties else self.format


@dataclass(frozen=True)
class LevelMap:
    """The value of `map`: how dimensions become levels, and how each level is stored."""

    dim_to_lvl: ir.AffineMapAttr
    types: tuple[LevelType, ...]
    slices: tuple[str, ...] = ()  # `(offset, size, stride)` for each dimension, or none

    def __str__(self) -> str:
        dimensions = [f"d{position}" for position in range(self.dim_to_lvl.dims)]
        for position, each in enumerate(self.slices):
            dimensions[position] += f" : #sparse_tensor<slice{each}>"
        pairs = zip(self.dim_to_lvl.results, self.types, strict=True)
        levels = [f"{print_expression(expression)} : {type}" for expression, type in pairs]
        symbols = ", ".join(f"s{position}" for position in range(self.dim_to_lvl.symbols))
        return f"{symbols and f'[{symbols}]'}({', '.join(dimensions)}) -> ({', '.join(levels)})"


def is_encoding(node: ir.Node | None) -> TypeGuard[ir.DialectAttr]:
    return isinstance(node, ir.DialectAttr) and (node.dialect, node.mnemonic) == ("sparse_tensor", "encoding")


def encoding_of(type: ir.Type) -> ir.DialectAttr | None:
    return type.encoding if isinstance(type, ir.TensorType) and is_encoding(type.encoding) else None


def entries_of(encoding: ir.DialectAttr) -> Entries:
    text = " ".join(re.sub(r"//.*", "", NodePrinter(LATEST).body(encoding.body)).split())
    dictionary = re.fullmatch(r"encoding ?< ?(\{.*\}) ?>", text)
    if dictionary is None:
        raise ir.Malformed("a sparse encoding is not written `<{...}>`")
    pairs = (item.partition("=") for item in items_of(dictionary[1]))
    return {key.strip(' "'): value.strip() for key, _, value in pairs}


def with_entries(entries: Mapping[str, str]) -> ir.Attribute:
    listed = ", ".join(f"{key} = {value}" for key, value in entries.items())
    return _attribute(f"#sparse_tensor.encoding<{{ {listed} }}>")


def items_of(text: str) -> list[str]:
    """What stands between the commas of a list in any kind of brackets."""
    items, depth = [""], 0
    for token in re.findall(r"->|.", text[1:-1]):
        depth += (token in ("(", "[", "{", "<")) - (token in (")", "]", "}", ">"))
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items if item.strip()]


def width_of(entries: Entries, key: str) -> int:
    """0 stands for that of `index`."""
    return int(entries.get(key, "0").partition(":")[0])


def affine_map_of(text: str) -> ir.AffineMapAttr:
    found = _attribute(text)
    if not isinstance(found, ir.AffineMapAttr):
        raise ir.Malformed(f"a sparse encoding has `{text}` in place of an affine map")
    return found


def level_map_of(text: str) -> LevelMap:
    """(`[` symbols `]`)? (`{` levels `}`)? `(` (name (`=` expr)? (`:` slice)?),* `)` `->` `(` level,* `)`

    level ::= (name `=`)? expr `:` format (`(` property,* `)`)?
    """
    parts = _MAP.fullmatch(text)
    if parts is None:
        raise ir.Malformed("the `map` of a sparse encoding is not written `(dimensions) -> (levels)`")
    dimensions = [item.partition(":") for item in items_of(parts["dimensions"])]
    levels = [item.partition(":") for item in items_of(parts["levels"])]
    names = ", ".join(definition.partition("=")[0] for definition, _, _ in dimensions)
    results = ", ".join(definition.rpartition("=")[2] for definition, _, _ in levels)
    return LevelMap(
        affine_map_of(f"affine_map<({names}){parts['symbols'] or ''} -> ({results})>"),
        tuple(_level_type(type.strip()) for _, _, type in levels),
        tuple(each for _, _, attribute in dimensions for each in _SLICE.findall(attribute)),
    )


def permutation_of(map: ir.AffineMapAttr) -> list[int] | None:
    """For each level, the dimension that it stores. None if the map does more than reorder them."""
    positions = [each.position if isinstance(each, ir.Dim) else -1 for each in map.results]
    return positions if sorted(positions) == list(range(map.dims)) else None


def _level_type(text: str) -> LevelType:
    parts = _LEVEL_TYPE.fullmatch(text)
    if parts is None:
        raise ir.Malformed(f"`{text}` is not a level type")
    return LevelType(parts["format"].replace(" ", ""), tuple(items_of(parts["properties"] or "")))


def _attribute(text: str) -> ir.Attribute:
    try:
        return parse_attribute(text, ir.Module(""))
    except Error as error:
        raise ir.Malformed(f"a sparse encoding holds `{text}`, which cannot be read") from error
