"""Which version, profile and extensions an op needs, by the table that tools/generate_tosa_compliance.py makes."""

from __future__ import annotations

import json
import os
from functools import cache
from typing import Any, NamedTuple

from irupgrade import ir
from irupgrade.errors import Error
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.printer import NodePrinter

from ..tensors import CONVOLUTIONS, element_of

V1_0, V1_1 = "1.0", "1.1.draft"

# The operands that must be compile-time constants, unless the target has the extension `dynamic`.
CONSTANT_OPERANDS = {
    **dict.fromkeys(CONVOLUTIONS, (3, 4)),
    "tosa.avg_pool2d": (1, 2),
    "tosa.matmul": (2, 3),
    "tosa.mul": (2,),
    "tosa.negate": (1, 2),
    "tosa.pad": (2,),
    "tosa.rescale": (1, 2, 3, 4),
    "tosa.table": (1,),
}

_FORMAT_VERSION = 1
# The operands whose types a row of the table lists, where that is not all of them.
_LISTED_OPERANDS = {
    **{f"tosa.{name}": (0,) for name in ("concat", "reshape", "resize", "slice", "tile")},
    **dict.fromkeys(["tosa.matmul_t", "tosa.mul", "tosa.row_gather"], (0, 1)),
    "tosa.pad": (0, 2),
    "tosa.rescale": (0, 3, 4),
    "tosa.select": (1, 2),
}


class Row(NamedTuple):
    version: str
    profiles: tuple[str, ...] = ()  # any one of them
    extensions: tuple[str, ...] = ()  # all of them
    since: int = 0  # the first release whose draft has it, where an earlier one's does not


@cache
def table() -> dict[str, Any]:
    path = os.path.join(os.path.dirname(os.path.dirname(__file__)), "compliance.json")
    with open(path, encoding="utf-8") as file:
        document: dict[str, Any] = json.load(file)
    if document["format"] != _FORMAT_VERSION:
        raise Error(f"{path}: the format {document['format']} is not known to this irupgrade")
    return document


def version_of_extension(name: str) -> str:
    """One that the table lacks is from after it was made."""
    return str(table()["extensions"][name]["version"]) if name in table()["extensions"] else V1_1


def is_shape(type: ir.Type) -> bool:
    return isinstance(type, ir.DialectType) and type.dialect == "tosa" and type.mnemonic == "shape"


def _block_scaled_name(type: ir.DialectType) -> str:
    """As the table has it, such as `bs32_fp8ue8m0_fp8e4m3`."""
    text = NodePrinter(LATEST)(type).partition("<")[2].partition(",")[0].rstrip(">")
    shape, scale, value = (each.strip().removeprefix("!tosa.") for each in text.split(":"))
    floats = [each.lower().removesuffix("fn").replace("f", "fp", 1) for each in (scale, value)]
    return "_".join([shape.replace("BLOCK_SHAPE_", "bs"), *floats]).replace("fp8e8m0fnu", "fp8ue8m0")


def type_name(type: ir.Type) -> str:
    if isinstance(type, ir.DialectType) and (type.dialect, type.mnemonic) == ("tosa", "block_scaled"):
        return _block_scaled_name(type)
    if isinstance(type, ir.IntegerType):
        return f"{type.signedness}i{type.width}"
    if isinstance(type, ir.DialectType):
        return type.mnemonic if type.dialect == "tosa" else f"!{type.dialect}.{type.mnemonic}"
    return type.name if isinstance(type, ir.FloatType) else "index" if type == ir.INDEX else "other"


def listed_types(op: ir.Op) -> list[str]:
    positions = _LISTED_OPERANDS.get(op.name, range(len(op.operands)))
    types = [element_of(op.operands[position]) for position in positions]
    name = "type" if op.name == "tosa.variable" else "acc_type"
    types += [op.attribute(name, ir.TypeAttr).value] if name in op.attributes else []
    return [type_name(each) for each in (*types, *map(element_of, op.results)) if not is_shape(each)]


def row_of(op: ir.Op) -> Row | None:
    """None if no version has the op with these types."""
    if op.name in table()["untyped_ops"]:
        extensions = tuple(table()["untyped_ops"][op.name])
        return Row(max(map(version_of_extension, extensions), default=V1_0), (), extensions)
    row = table()["ops"].get(op.name, {}).get(",".join(listed_types(op)))
    if row is None:
        return None
    return Row(row["version"], tuple(row.get("profiles", ())), tuple(row.get("extensions", ())), row.get("since", 0))


def is_supported(op: ir.Op, version: str) -> bool:
    row = row_of(op)
    return row is not None and row.version <= version


def rounding_mode(op: ir.Op) -> str:
    """A string in LLVM 21, and an enum since."""
    mode = op.attributes["rounding_mode"]
    if isinstance(mode, ir.DialectAttr):
        return "".join(map(str, mode.body)).partition("<")[2].strip('> "')
    return op.attribute("rounding_mode", ir.StringAttr).value
