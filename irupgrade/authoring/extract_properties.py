"""What TableGen's record of a native property says of its value and its encoding. Both are C++, which is recognised."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from irupgrade.schema.history import Record

UNKNOWN_FORM: Record = {"form": ["?"]}

_CONTAINER = re.compile(r"(?:std::(optional)|SmallVector)<(.*)>")
_SCALARS = {
    "int8_t": "i8",
    "uint8_t": "i8",
    "int32_t": "i32",
    "int64_t": "i64",
    "bool": "bool",
    "std::string": "string",
}
_READ_BY = {"optional": "readBool", "bool": "readBool", "unit": "readBool", "string": "readString"}
_LISTS_MADE_BY = {"optional": 2, "array": 1}  # how often the conversion of each mentions `ArrayAttr::get`
_EMPTY = ("", "{}", "std::nullopt", "0", "false", '""')


def property_facts(records: Record, record: Record, enums: Iterable[Record]) -> tuple[Record, Record | None]:
    """The fields of a `PropertyShape`, and the record of its enum."""
    calls = re.findall(r"\$_reader\.(\w+)", record["readFromMlirBytecode"])
    if calls == ["readAttribute"]:
        return {"form": ["attribute"]}, None
    storage, form = re.sub(r"\s+|(?:::)?\bllvm::|(?<!\w)::(?=std::)", "", record["storageType"]), []
    while found := _CONTAINER.fullmatch(storage):
        form.append(found[1] or "array")
        storage = found[2]
    conversion = record["convertToAttribute"]
    enum = next((each for each in enums if each["className"] == storage.rpartition("::")[2]), None)
    if enum:
        form.append(f"i{_width(enum)}")
    elif storage == "bool" and "UnitAttr::get" in conversion:
        form.append("unit")
    elif storage in _SCALARS and re.search(r"\bconvertToAttribute\(\$_ctxt", conversion):
        form.append(_SCALARS[storage])
    if len(form) != len(calls) or calls != [_READ_BY.get(each, "readVarInt") for each in form] or not calls:
        return UNKNOWN_FORM, None
    missing_lists = sum(_LISTS_MADE_BY.get(each, 0) for each in form) - conversion.count("ArrayAttr::get")
    if missing_lists == 1 and form[-2:] in (["array", "i32"], ["array", "i64"]):
        form[-2] = "dense"
    elif missing_lists:
        return UNKNOWN_FORM, None
    default = _default(records, record, form, enum)
    facts: Record = {"enum": enum["className"]} if enum else {}
    is_bits = enum is not None and any(name.startswith("BitEnum") for name in enum["!superclasses"])
    if default or not (form == ["unit"] or (form == ["i32"] and is_bits)):
        facts["form"] = form
    return facts | ({"default": default} if default else {}), enum


def _width(enum: Record) -> int:
    found = re.search(r"\d+", enum.get("underlyingType") or "")
    return int(found[0]) if found else 32


def _default(records: Record, record: Record, form: list[str], enum: Record | None) -> str | None:
    """None for zero, or empty."""
    code = (record.get("defaultValue") or "").strip()
    if enum and code not in _EMPTY:
        cases = (records[each["def"]] for each in enum["enumerants"])
        code = next((str(each["value"]) for each in cases if each["symbol"] == code.rpartition("::")[2]), code)
    if code in _EMPTY:
        return None
    if len(form) > 1 or not re.fullmatch(r'-?[1-9]\d*|true|"[^"\\]*"', code):
        return "computed"
    return json.dumps(json.loads(code, strict=False))
