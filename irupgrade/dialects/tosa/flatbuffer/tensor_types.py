"""Between the types of MLIR and the records of tensors and shapes."""

from __future__ import annotations

import re
from functools import lru_cache

from irupgrade import ir
from irupgrade.dialects.quant.types import storage_type
from irupgrade.ir.floats import FLOAT_FORMATS
from irupgrade.ir.limits import MAX_RANK
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.printer import NodePrinter, Unprintable

from .layout import Damaged, Layout, Record, Unsupported

MXINT8 = ir.DialectType("tosa", ("mxint8",))

_INTEGER = re.compile(r"(u?)i(\d+)")
_SHAPE = re.compile(r"!tosa\.shape<\s*(\d+)\s*>")
_BLOCK_SCALED = re.compile(r"!tosa\.block_scaled<\s*(\w+)\s*:\s*(\w+)\s*:\s*(?:!tosa\.)?(\w+)\s*>")
_LARGEST_SIZE = (1 << 31) - 1


@lru_cache(maxsize=256)
def print_type(type: ir.Type) -> str:
    try:
        return NodePrinter(LATEST)(type)
    except Unprintable as error:
        raise Unsupported(f"a `.tosa` file cannot hold a type of the dialect `{error.dialect}`") from None


def element_named(name: str | None) -> ir.Type:
    if name in FLOAT_FORMATS:
        return ir.FloatType(name)
    if found := _INTEGER.fullmatch(name or ""):
        return ir.IntegerType(int(found[2]), found[1])
    if name == "mxint8":
        return MXINT8
    raise Damaged("an element type is missing" if name is None else f"`{name}` stands for an element type")


def stored_element(type: ir.Type) -> ir.Type:
    """A quantised element is its integer."""
    element = ir.element_of(type)
    return storage_type(element) or element


def is_unsigned(type: ir.Type) -> bool:
    element = stored_element(type)
    return isinstance(element, ir.IntegerType) and element.signedness == "u"


def name_of_element(type: ir.Type, layout: Layout) -> str:
    """Where the version has no unsigned type, a flag of `rescale` says that the bits are unsigned."""
    element = stored_element(type)
    names = [print_type(element).removeprefix("!tosa.")]
    if isinstance(element, ir.IntegerType):
        names.append(f"i{element.width}")
    for name in names:
        if name in layout.enums["type"].values():
            return name
    raise Unsupported(f"a file of TOSA {layout.version} has no type for `{print_type(element)}`")


def shape_type(rank: int) -> ir.Type:
    if not 0 <= rank <= MAX_RANK:
        raise Damaged(f"a shape has the rank {rank:,}")
    return ir.DialectType("tosa", (f"shape<{rank}>",))


def rank_of_shape(type: ir.Type) -> int | None:
    """None for any other type."""
    found = _SHAPE.fullmatch(print_type(type)) if isinstance(type, ir.DialectType) else None
    return int(found[1]) if found else None


def type_of(tensor: Record) -> ir.Type:
    if "rank" in tensor:
        return shape_type(tensor["rank"])
    sizes = tensor["shape"]
    if len(sizes) > MAX_RANK or min(sizes, default=0) < -1:
        raise Damaged(f"the tensor `{tensor['name']}` has a shape that no tensor can have")
    if tensor["type"] == "shape":
        return shape_type(sizes[0] if sizes else 0)
    element = element_named(tensor["type"])
    if tensor.get("block_shape"):
        parts = (tensor["block_shape"], print_type(element_named(tensor["scale_type"])), print_type(element))
        element = ir.DialectType("tosa", (f"block_scaled<{':'.join(parts)}>",))
    shape = tuple(ir.DYNAMIC if size == -1 else size for size in sizes)
    return ir.TensorType(None if tensor["is_unranked"] else shape, element)


def record_of(type: ir.Type, layout: Layout) -> Record:
    if "Shape" in layout.tables and (rank := rank_of_shape(type)) is not None:
        return {"rank": rank}
    if not isinstance(type, ir.TensorType):
        raise Unsupported(f"a `.tosa` file holds tensors, and not `{print_type(type)}`")
    sizes = [-1 if size == ir.DYNAMIC else size for size in type.shape or ()]
    if max(sizes, default=0) > _LARGEST_SIZE:
        raise Unsupported(f"a size of `{print_type(type)}` does not fit in the file's 32 bits")
    record: Record = {"shape": sizes, "is_unranked": type.shape is None}
    found = _BLOCK_SCALED.fullmatch(print_type(type.element)) if isinstance(type.element, ir.DialectType) else None
    if found and found[1] in layout.enums.get("block_shape", {}).values():
        scale, value = (name_of_element(element_named(each), layout) for each in (found[2], found[3]))
        return record | {"block_shape": found[1], "scale_type": scale, "type": value}
    return record | {"type": name_of_element(type, layout)}
