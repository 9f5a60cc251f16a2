"""Between the elements of MLIR and a tensor's bytes. For most types they are the same, and stay where they are."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.ir import dense
from irupgrade.ir.data import Data, LazyBytes, Slice

from .layout import Damaged, Layout, Unsupported
from .tensor_types import MXINT8, print_type, stored_element

_MOST_COUNT_BITS = 48
_AS_BOOLEAN = b"\0" + b"\1" * 255


class _Repeated(LazyBytes):
    """The file has no splats."""

    def __init__(self, unit: bytes, size: int) -> None:
        self._unit, self._size = unit, size

    def __len__(self) -> int:
        return self._size

    def read(self, start: int, end: int) -> bytes:
        skipped = start % len(self._unit)
        return (self._unit * ((end - start) // len(self._unit) + 2))[skipped : skipped + end - start]


def _low_bits(data: bytes, width: int) -> bytes:
    return data.translate(bytes(byte & ((1 << width) - 1) for byte in range(256)))


def _packed(elements: bytes, width: int) -> bytes:
    """The first element in the lowest bits. Eight fill `width` bytes, so every eighth is moved at once."""
    number = 0
    for position in range(8):
        every_eighth = _low_bits(elements[position::8], width)
        spread = bytearray(len(every_eighth) * width)
        spread[::width] = every_eighth
        number |= int.from_bytes(spread, "little") << (position * width)
    return number.to_bytes((len(elements) * width + 7) // 8, "little")


def _unpacked(data: bytes, width: int, count: int) -> bytes:
    """A byte for each element."""
    number, groups = int.from_bytes(data, "little"), (count + 7) // 8
    elements = bytearray(8 * groups)
    for position in range(8):
        elements[position::8] = (number >> (position * width)).to_bytes(groups * width + 1, "little")[:-1:width]
    return _low_bits(bytes(elements[:count]), width)


def _width(element: ir.Type) -> int:
    width = 8 if element == MXINT8 else dense.scalar_width(element)
    if width is None:
        raise Unsupported(f"constants of `{print_type(element)}` are not carried between a `.tosa` file and MLIR")
    return width


def _is_widened(element: ir.Type, layout: Layout) -> bool:
    return element == ir.BF16 and layout.stored_as.get("bf16") == "f32"


def _first(data: Data, size: int) -> Data:
    """Some serialisers pad the data."""
    if len(data) < size:
        raise Damaged(f"a constant has {len(data):,} bytes of data, and needs {size:,}")
    return Slice(data.whole, data.start, data.start + size) if isinstance(data, Slice) else data[:size]


def read_elements(data: Data, type: ir.ShapedType, layout: Layout) -> ir.DenseElementsAttr:
    if not type.is_static:
        raise Damaged("a constant has a size that is not known")
    count, width = dense.element_count(type), _width(type.element)
    if width == 1:  # the file has a byte for each, and MLIR packs them
        flags = bytes(_first(data, count)).translate(_AS_BOOLEAN)
        data = b"\xff" if count and all(flags) else _packed(flags, width)
    elif width < 8:  # and for these it is the other way round
        data = _unpacked(bytes(_first(data, (count * width + 7) // 8)), width, count)
    elif _is_widened(type.element, layout):
        wide, narrow = bytes(_first(data, 4 * count)), bytearray(2 * count)
        if any(wide[::4]) or any(wide[1::4]):
            raise Damaged("a constant of bf16 has values that bf16 cannot hold")
        narrow[::2], narrow[1::2] = wide[2::4], wide[3::4]
        data = bytes(narrow)
    else:
        data = _first(data, count * ((width + 7) // 8))
    return ir.DenseElementsAttr(type, data)


def _stored(elements: ir.Attribute | None, module: ir.Module) -> tuple[ir.ShapedType, Data]:
    """With at least a byte for each element. A splat has one element."""
    if isinstance(elements, ir.DenseResourceAttr):
        if blob := module.blob(elements.key):
            return elements.type, blob.data
        raise Unsupported("its elements are a resource that the input does not hold", "Export it with its weights.")
    if not isinstance(elements, ir.DenseElementsAttr):
        raise Unsupported("its elements are not dense numbers", "Write them as `dense<...>`.")
    if not dense.is_packed(elements.type.element):
        return elements.type, elements.data
    count = 1 if dense.is_splat(elements) else dense.element_count(elements.type)
    return elements.type, _unpacked(bytes(elements.data), 1, count)


def write_elements(elements: ir.Attribute | None, module: ir.Module, layout: Layout) -> Data:
    type, data = _stored(elements, module)
    element, count = stored_element(type), dense.element_count(type)
    width = _width(element)
    size = (width + 7) // 8
    if len(data) not in (size, size * count):
        raise Unsupported(f"it has {len(data):,} bytes of data, and its type needs {size * count:,}")
    is_splat = len(data) == size and count != 1
    if is_splat and count >> _MOST_COUNT_BITS:
        raise Unsupported("it is far larger than a file can be")
    if 1 < width < 8:
        unit = _packed(bytes(data) * (8 if is_splat else 1), width)
        return _Repeated(unit, (count * width + 7) // 8) if is_splat else unit
    if _is_widened(element, layout):
        narrow, wide = bytes(data), bytearray(2 * len(data))
        wide[2::4], wide[3::4] = narrow[::2], narrow[1::2]
        data = bytes(wide)
    return _Repeated(bytes(data), count * len(data)) if is_splat else data
