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
from .layouts import BY_RELEASE, FIRST_WITH_LAYOUTS, Layouts

_HOLDING_DEBUG_INFO = ("di_", "loop_")


class LlvmCodec(Codec):
    def __init__(self) -> None:
        self._reunite = DebugInfoReunion()

    def read_attribute(self, reader: EntryReader) -> ir.Attribute | None:
        producer = reader.tables.producer
        if producer is None or producer.newest <= FIRST_WITH_LAYOUTS:
            return decode_attribute(reader, BY_RELEASE[FIRST_WITH_LAYOUTS])
        known = _layouts_of(producer)
        return decode_attribute(reader, known) if known else decode_later_attribute(reader)

    def write_attribute(self, attribute: ir.DialectAttr, writer: EntryWriter) -> bytes | None:
        return encode_attribute(attribute, _layouts_of(writer.target), writer)

    def after_reading(self, attribute: ir.DialectAttr) -> ir.Attribute:
        return self._reunite(attribute) if attribute.mnemonic.startswith(_HOLDING_DEBUG_INFO) else attribute

    def can_carry_unread(self, producer: Revision, target: Revision) -> bool:
        return bool(_layouts_of(target)) and producer.newest == target.newest

    def names_for_distinct(self, module: ir.Module, release: int) -> Mapping[int, ir.Attribute]:
        return names_for_domains(module, release) if module.distinct_count else {}

    def dated_encoding(self, producer: Revision, target: Revision) -> str | None:
        if target.newest <= FIRST_WITH_LAYOUTS or (target.is_release and producer.span == target.span):
            return None
        return f"the attributes of the llvm dialect as {producer.span} does"


def _layouts_of(build: Revision) -> Layouts:
    """The builds on either side of a release have other layouts, or none."""
    return BY_RELEASE.get(build.newest, {}) if build.is_release else {}
