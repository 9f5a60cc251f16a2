"""The binary attributes of chlo."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.bytecode.codec import Codec
from irupgrade.bytecode.fields import EntryReader
from irupgrade.dialects.stablehlo.codec import COMPARISON_DIRECTIONS, COMPARISON_TYPES, read_enum

_ENUMS = {0: ("comparison_direction", COMPARISON_DIRECTIONS), 1: ("comparison_type", COMPARISON_TYPES)}


class ChloCodec(Codec):
    def read_attribute(self, reader: EntryReader) -> ir.Attribute | None:
        code = reader.varint()
        return read_enum(reader, "chlo", *_ENUMS[code]) if code in _ENUMS else None
