"""The `.tosa` files of the hypothetical 2.0: those of 1.0, with the same two changes."""

from dataclasses import replace

from irupgrade.dialects.tosa.flatbuffer.attributes import read_number, write_number
from irupgrade.dialects.tosa.flatbuffer.layout import Converter, Field, Operator
from irupgrade.dialects.tosa.flatbuffer.layout_1 import LAYOUT_1_0
from irupgrade.plugin import ir

from . import VERSIONS as WITHOUT_FILES


def read_bounds(data: bytes, element: ir.Type | None) -> ir.Attribute:
    return ir.ArrayAttr(tuple(read_number(half, element, "bounds") for half in (data[:8], data[8:])))


def write_bounds(op: ir.Op) -> bytes:
    element = ir.element_of(op.result.type)
    return b"".join(write_number(each, element) for each in op.attribute("bounds", ir.ArrayAttr).items)


_OPS = {number: "convolution2d" if name == "conv2d" else name for number, name in LAYOUT_1_0.enums["op"].items()}
_CLAMP = [Field("bounds", "bytes", converter=Converter(read_bounds, write_bounds)), Field("nan_mode", "nan_mode")]

LAYOUT = replace(
    LAYOUT_1_0,
    version="2.0",
    numbers=(2, 0, 0),
    enums={**LAYOUT_1_0.enums, "op": _OPS},
    attributes={**LAYOUT_1_0.attributes, "clamp": _CLAMP},
    operators={name: Operator("conv2d" if name == "convolution2d" else name) for name in _OPS.values()},
)

VERSIONS = [replace(each, file_layout=LAYOUT) for each in WITHOUT_FILES]
