"""Reading the quant dialect's binary types into their text, which every release reads."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.bytecode.codec import Codec
from irupgrade.bytecode.fields import EntryReader, expect
from irupgrade.bytecode.primitives import Damaged
from irupgrade.ir import dense
from irupgrade.text.nodes.literals import print_number

_ANY, _ANY_EXPRESSED, _CALIBRATED, _UNIFORM, _PER_AXIS, _SUB_CHANNEL = range(1, 7)
_SIGNED = 1


class QuantCodec(Codec):
    def read_type(self, reader: EntryReader) -> ir.Type:
        return _type(reader)


def _type(fields: EntryReader) -> ir.Type:
    code = fields.varint()
    if code == _CALIBRATED:
        return _quant(f"calibrated<{_expressed(fields)}<{_double(fields)}:{_double(fields)}>>")
    if not _ANY <= code <= _SUB_CHANNEL:
        raise Damaged(f"no quant type has the code {code}")
    is_signed, width = bool(fields.varint() & _SIGNED), expect(fields.type(), ir.IntegerType).width
    expressed = "" if code == _ANY else f":{_expressed(fields)}"

    def storage() -> str:
        low, high = fields.signed(), fields.signed()
        is_whole_range = high - low + 1 == 1 << width and low == (-high - 1 if is_signed else 0)
        return f"{'i' if is_signed else 'u'}{width}{'' if is_whole_range else f'<{low}:{high}>'}{expressed}"

    if code == _UNIFORM:
        parameters = _pair(_double(fields), fields.signed())
        return _quant(f"uniform<{storage()}, {parameters}>")
    if code == _PER_AXIS:
        axis, head = fields.varint(), storage()
        scales, zero_points = [_double(fields) for _ in fields.count()], [fields.signed() for _ in fields.count()]
        return _quant(f"uniform<{head}:{axis}, {_nested(scales, zero_points, (len(scales),))}>")
    if code == _SUB_CHANNEL:
        return _quant(f"uniform<{storage()}:{_sub_channel(fields)}>")
    return _quant(f"any<{storage()}>")


def _sub_channel(fields: EntryReader) -> str:
    axes, sizes = [fields.signed() for _ in fields.count()], [fields.signed() for _ in fields.count()]
    scales, zero_points = (expect(fields.attribute(), ir.DenseElementsAttr) for _ in range(2))
    if len(axes) != len(sizes) or not scales.type.shape or not dense.element_count(scales.type):
        raise Damaged("a quant type's blocks do not add up")
    numbers = [print_number(ir.FloatAttr.of(scale, ir.F64).bits, ir.F64) for scale in ir.floats_of(scales) or ()]
    blocks = ", ".join(f"{axis}:{size}" for axis, size in zip(axes, sizes, strict=True))
    return f"{{{blocks}}}, {_nested(numbers, ir.integers_of(zero_points) or [], scales.type.shape)}"


def _nested(scales: list[str], zero_points: list[int], shape: tuple[int, ...]) -> str:
    if len(scales) != len(zero_points) or not scales:
        raise Damaged("a quant type's scales and zero points do not pair up")
    items = list(map(_pair, scales, zero_points))
    for size in reversed(shape):
        items = ["{" + ",".join(items[start : start + size]) + "}" for start in range(0, len(items), size)]
    return items[0]


def _pair(scale: str, zero_point: int) -> str:
    return f"{scale}:{zero_point}" if zero_point else scale


def _double(fields: EntryReader) -> str:
    return print_number(fields.bits(ir.F64), ir.F64)


def _expressed(fields: EntryReader) -> str:
    return expect(fields.type(), ir.FloatType).name


def _quant(body: str) -> ir.Type:
    return ir.DialectType("quant", (body,))
