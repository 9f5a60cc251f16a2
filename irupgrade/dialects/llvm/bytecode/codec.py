"""Which of the llvm dialect's attributes are binary, and in whose layouts."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.bytecode.codec import Codec, EntryWriter
from irupgrade.bytecode.fields import EntryReader
from irupgrade.revisions import Revision

from .decoding import decode_attribute, decode_later_attribute
from .encoding import encode_attribute
from .identity import DebugInfoReunion, names_for_domains
from .layouts import LLVM_LAYOUTS_RELEASE

_HOLDING_DEBUG_INFO = ("di_", "loop_")


class LlvmCodec(Codec):
    def __init__(self) -> None:
        self._reunite = DebugInfoReunion()

    def read_attribute(self, reader: EntryReader) -> ir.Attribute | None:
        producer = reader.tables.producer
        is_later = producer is not None and producer.newest > LLVM_LAYOUTS_RELEASE
        return decode_later_attribute(reader) if is_later else decode_attribute(reader)

    def write_attribute(self, attribute: ir.DialectAttr, writer: EntryWriter) -> bytes | None:
        return encode_attribute(attribute, writer) if _has_known_layouts(writer.target) else None

    def after_reading(self, attribute: ir.DialectAttr) -> ir.Attribute:
        return self._reunite(attribute) if attribute.mnemonic.startswith(_HOLDING_DEBUG_INFO) else attribute

    def can_carry_unread(self, target: Revision) -> bool:
        return _has_known_layouts(target)

    def names_for_distinct(self, module: ir.Module, release: int) -> Mapping[int, ir.Attribute]:
        return names_for_domains(module, release) if module.distinct_count else {}

    def dated_encoding(self, producer: Revision, target: Revision) -> str | None:
        if target.newest > LLVM_LAYOUTS_RELEASE:
            return f"the attributes of the llvm dialect as LLVM {LLVM_LAYOUTS_RELEASE} does"
        return None


def _has_known_layouts(target: Revision) -> bool:
    """The builds on either side of the release have other layouts, or none."""
    return target.is_release and target.newest == LLVM_LAYOUTS_RELEASE
