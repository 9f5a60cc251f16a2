"""Reading the quant dialect's binary types into their text, which every release reads."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.bytecode.codec import Codec
from irupgrade.bytecode.fields import EntryReader, expect
from irupgrade.bytecode.primitives import Damaged, UnknownCode
from irupgrade.ir import dense
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.literals import print_number
from irupgrade.text.nodes.printer import NodePrinter

_ANY, _ANY_EXPRESSED, _CALIBRATED, _UNIFORM, _PER_AXIS, _SUB_CHANNEL, _QUANTILE = range(1, 8)
_SIGNED = 1
_FIRST_TO_SHOW_SIGNEDNESS = 23


class QuantCodec(Codec):
    def read_type(self, reader: EntryReader) -> ir.Type:
        return _type(reader)


def _type(fields: EntryReader) -> ir.Type:
    code = fields.varint()
    if code == _CALIBRATED:
        return _quant(f"calibrated<{_expressed(fields)}<{_double(fields)}:{_double(fields)}>>")
    if code == _QUANTILE:
        return _quant(_quantile(fields))
    if not _ANY <= code <= _SUB_CHANNEL:
        raise UnknownCode("quant type", code)
    is_signed, stored = bool(fields.varint() & _SIGNED), fields.type()
    expressed = "" if code == _ANY else f":{_expressed(fields)}"

    def storage() -> str:
        return _storage(fields, stored, is_signed) + expressed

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


def _storage(fields: EntryReader, type: ir.Type, is_signed: bool) -> str:
    """With its range, which follows in `fields`, unless that is the whole of an integer's."""
    low, high = fields.signed(), fields.signed()
    if not isinstance(type, ir.IntegerType):  # since LLVM 23 it may be a float or a quantile
        return f"{_text(type)}<{low}:{high}>"
    producer = fields.tables.producer
    shows_sign = type.signedness and producer and producer.newest >= _FIRST_TO_SHOW_SIGNEDNESS
    name = _text(type) if shows_sign else f"{'i' if is_signed else 'u'}{type.width}"
    is_whole_range = high - low + 1 == 1 << type.width and low == (-high - 1 if is_signed else 0)
    return name if is_whole_range else f"{name}<{low}:{high}>"


def _quantile(fields: EntryReader) -> str:
    storage, element = _text(fields.type()), _expressed(fields)
    table = ",".join([_double(fields) for _ in fields.count()])
    bounds = [fields.signed() for _ in range(2) if fields.byte()]
    if len(bounds) == 1:
        raise Damaged("a quantile type has one bound")
    return f"quantile<{storage}:{element}, {{{table}}}" + (f", <{bounds[0]}:{bounds[1]}>>" if bounds else ">")


def _text(type: ir.Type) -> str:
    if not isinstance(type, (ir.IntegerType, ir.FloatType, ir.DialectType)):
        raise Damaged("a quant type is stored as something that is no number")
    return NodePrinter(LATEST)(type)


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
