"""Between the fields of an operator and the attributes of its op.

A field's `form` is one of these, or empty if its wire type says all:

- `i8`, `i64`, `f32`, `[i8]`, `[i32]`, `string`: an attribute of that type.
- `element`: a number of the input's element type.
- `flag`: an attribute only when it is true.
- `..._quant`: a parameter of `quantization_info`, which ops on floats do not have.
- `not in LLVM`: nothing, so it must be false.
- `operand`, `region` and `sign` are no attributes, and are left to the reader and the writer.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from typing import Any

from irupgrade import ir
from irupgrade.ir import dense

from .layout import SCALARS, Damaged, Field, Layout, Record, Unsupported
from .tensor_types import element_named, name_of_element, stored_element

_NO_ATTRIBUTES = ("operand", "region", "sign")
_INTEGERS = {"i8": ir.I8, "i32": ir.I32, "i64": ir.I64}
_INFO = "quantization_info"
_PARAMETER = re.compile(r"(\w+)\s*=\s*(-?\s*(?:0x[0-9a-fA-F]+|\d+))")
_ENUM_CASE = re.compile(r"<\s*(\w+)\s*>")
_DEFAULT_CASES = {"nan_mode": "PROPAGATE"}
_NUMBER_SIZE = 8  # Arm's serialisers pad a number to this


def may_be_left_out(field: Field) -> bool:
    return field.form in ("flag", "not in LLVM") or field.form.endswith("_quant") or field.wire in _DEFAULT_CASES


def read_attributes(fields: Sequence[Field], record: Record, element: ir.Type | None) -> dict[str, ir.Attribute]:
    """`element` is that of the op's first operand."""
    read: dict[str, ir.Attribute] = {}
    zero_points = [each for each in fields if each.form.endswith("_quant")]
    if zero_points and not isinstance(element, ir.FloatType):
        parameters = ", ".join(f"{each.name} = {record.get(each.name, 0)}" for each in zero_points)
        read[_INFO] = ir.DialectAttr("tosa", (f"{zero_points[0].form}<{parameters}>",))
    for field in (each for each in fields if each not in zero_points and each.form not in _NO_ATTRIBUTES):
        value = record.get(field.name)
        if field.form == "not in LLVM" and value:
            raise Unsupported(f"it has `{field.name}`, which no release of LLVM has")
        if value or not may_be_left_out(field):
            read[field.name] = _attribute(field, value, element)
    return read


def _attribute(field: Field, value: Any, element: ir.Type | None) -> ir.Attribute:
    form = field.form or field.wire
    if value is None:
        raise Damaged(f"`{field.name}` is missing")
    if field.converter:
        return field.converter.read(value, element)
    if field.wire == "bool":
        return ir.bool_attr(bool(value))
    if field.wire.startswith("["):
        item = _INTEGERS[field.form.strip("[]") or "i64"]
        return ir.DenseArrayAttr(item, tuple(fitting(each, item, field.name) for each in value))
    if form in _INTEGERS:
        return ir.IntegerAttr(fitting(value, _INTEGERS[form], field.name), _INTEGERS[form])
    if form in ("f32", "element"):
        return read_number(bytes(value), ir.F32 if form == "f32" else element, field.name)
    if form == "type":
        return ir.TypeAttr(element_named(value))
    if form in ("string", "bytes"):
        return ir.StringAttr(value if form == "string" else bytes(value).decode("utf-8", "surrogateescape"))
    return ir.enum_attr("tosa", field.wire, value)


def fitting(number: int, type: ir.Type, name: str) -> int:
    if ir.wrap_integer(number, type) != number:
        raise Damaged(f"`{name}` is out of range: {number}")
    return number


def read_number(data: bytes, type: ir.Type | None, name: str) -> ir.IntegerAttr | ir.FloatAttr:
    if not isinstance(type, (ir.IntegerType, ir.FloatType)) or 0 < len(data) < dense.scalar_size(type):
        raise Damaged(f"`{name}` is not a number of the input's type")
    bits = int.from_bytes(data, "little") & ((1 << (dense.scalar_width(type) or 0)) - 1)
    return (
        ir.FloatAttr(bits, type)
        if isinstance(type, ir.FloatType)
        else ir.IntegerAttr(ir.wrap_integer(bits, type), type)
    )


def zero_points_of(op: ir.Op) -> dict[str, int]:
    info = op.attributes.get(_INFO)
    text = "".join(part for part in info.body if isinstance(part, str)) if isinstance(info, ir.DialectAttr) else ""
    return {name: int("".join(number.split()), 0) for name, number in _PARAMETER.findall(text)}


def write_attributes(fields: Sequence[Field], op: ir.Op, layout: Layout) -> Record:
    record: Record = {}
    for field in (each for each in fields if each.form not in (*_NO_ATTRIBUTES, "not in LLVM")):
        if field.form.endswith("_quant"):
            record[field.name] = zero_points_of(op).get(field.name, 0)
        elif field.name not in op.attributes and may_be_left_out(field):
            record[field.name] = _DEFAULT_CASES.get(field.wire)
        else:
            record[field.name] = _value(field, op, layout)
    return record


def _value(field: Field, op: ir.Op, layout: Layout) -> object:
    if field.converter:
        return field.converter.write(op)
    if field.wire.startswith("["):
        return op.integers(field.name)
    attribute = op.attribute(field.name, ir.Attribute)
    if field.form == "f32":
        return single_precision(op.attribute(field.name, ir.FloatAttr).value)
    if field.form == "element":
        return write_number(attribute, stored_element(op.operands[0].type))
    if field.form == "i64":  # a bound of `clamp`. The elements have at most 32 bits, so no result changes.
        return max(-(1 << 31), min(op.attribute(field.name, ir.IntegerAttr).value, (1 << 31) - 1))
    if field.wire in SCALARS:
        return op.attribute(field.name, ir.IntegerAttr).value
    if field.wire == "type":
        return name_of_element(op.attribute(field.name, ir.TypeAttr).value, layout)
    if field.wire in ("string", "bytes"):
        text = op.attribute(field.name, ir.StringAttr).value
        return text if field.wire == "string" else text.encode("utf-8", "surrogateescape")
    found = _ENUM_CASE.search(str(attribute.body[0])) if isinstance(attribute, ir.DialectAttr) else None
    case = found[1] if found else op.attribute(field.name, ir.StringAttr).value  # it was a string before LLVM 22
    if case not in layout.enums[field.wire].values():
        raise Unsupported(f"a file of TOSA {layout.version} has no `{field.name}` {case}")
    return case


def single_precision(number: float) -> bytes:
    return struct.pack("<I", ir.FloatAttr.of(number, ir.F32).bits)


def write_number(attribute: ir.Attribute, element: ir.Type) -> bytes:
    if isinstance(attribute, ir.FloatAttr) and attribute.type == element:
        bits = attribute.bits
    elif isinstance(attribute, ir.IntegerAttr) and isinstance(element, ir.IntegerType):
        bits = attribute.value & ((1 << element.width) - 1)
    else:
        raise ir.Malformed("a bound is not of the input's element type")
    return bits.to_bytes(max(_NUMBER_SIZE, dense.scalar_size(element)), "little")


def require_in_range(fields: Sequence[Field], record: Record) -> None:
    for field in fields:
        wire, value = field.wire.strip("[]"), record.get(field.name)
        if wire in SCALARS and value is not None:
            numbers = value if isinstance(value, list) else [value]
            try:
                struct.pack(f"<{len(numbers)}{SCALARS[wire]}", *numbers)
            except struct.error:
                raise Unsupported(f"`{field.name}` does not fit in the {wire} that the file has for it") from None
