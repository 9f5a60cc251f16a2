"""Between the elements of MLIR and a tensor's bytes. For most types they are the same, and stay where they are."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.ir import dense
from irupgrade.ir.data import Data, LazyBytes, Slice

from .layout import Damaged, Layout, Unsupported
from .tensor_types import MXINT8, print_type, stored_element

_LOW_HALF = bytes(byte & 15 for byte in range(256))
_HIGH_HALF = bytes(byte >> 4 for byte in range(256))
_AS_DIGIT = b"0" + b"1" * 255
_FROM_DIGIT = bytes.maketrans(b"01", b"\0\1")


class _Repeated(LazyBytes):
    """The file has no splats."""

    def __init__(self, unit: bytes, count: int) -> None:
        self._unit, self._count = unit, count

    def __len__(self) -> int:
        return len(self._unit) * self._count

    def read(self, start: int, end: int) -> bytes:
        skipped = start % len(self._unit)
        return (self._unit * ((end - start) // len(self._unit) + 2))[skipped : skipped + end - start]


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
    if width == 1:  # a byte each in the file, and eight a byte in MLIR
        digits = bytes(_first(data, count)).translate(_AS_DIGIT)[::-1]
        is_all_true = count and b"0" not in digits
        data = b"\xff" if is_all_true else int(digits or b"0", 2).to_bytes((count + 7) // 8, "little")
    elif width == 4:  # two a byte in the file, the low half first, and a byte each in MLIR
        pairs, halves = bytes(_first(data, (count + 1) // 2)), bytearray(count + count % 2)
        halves[::2], halves[1::2] = pairs.translate(_LOW_HALF), pairs.translate(_HIGH_HALF)
        data = bytes(halves[:count])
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
        blobs = (each.value for each in module.resources if each.key == elements.key and each.owner == "builtin")
        if isinstance(blob := next(blobs, None), ir.Blob):
            return elements.type, blob.data
        raise Unsupported("its elements are a resource that the input does not hold", "Export it with its weights.")
    if not isinstance(elements, ir.DenseElementsAttr):
        raise Unsupported("its elements are not dense numbers", "Write them as `dense<...>`.")
    if not dense.is_packed(elements.type.element):
        return elements.type, elements.data
    count = 1 if dense.is_splat(elements) else dense.element_count(elements.type)
    digits = f"{int.from_bytes(bytes(elements.data), 'little'):0{count}b}"[::-1][:count]
    return elements.type, digits.encode().translate(_FROM_DIGIT)


def write_elements(elements: ir.Attribute | None, module: ir.Module, layout: Layout) -> Data:
    type, data = _stored(elements, module)
    element, count = stored_element(type), dense.element_count(type)
    width = _width(element)
    size = (width + 7) // 8
    if len(data) not in (size, size * count):
        raise Unsupported(f"it has {len(data):,} bytes of data, and its type needs {size * count:,}")
    is_splat = len(data) == size and count != 1
    if width == 4:
        halves = bytes(data).translate(_LOW_HALF) * (1 + is_splat)
        low, high = (int.from_bytes(halves[start::2], "little") for start in (0, 1))
        data, count = (low | high << 4).to_bytes((len(halves) + 1) // 2, "little"), (count + 1) // 2
    elif _is_widened(element, layout):
        narrow, wide = bytes(data), bytearray(2 * len(data))
        wide[2::4], wide[3::4] = narrow[::2], narrow[1::2]
        data = bytes(wide)
    if is_splat and count * len(data) >> 62:
        raise Unsupported("it is far larger than a file can be")
    return _Repeated(bytes(data), count) if is_splat else data
