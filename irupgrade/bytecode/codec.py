"""How a dialect reads and writes the attributes and types that it encodes itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from irupgrade import ir
from irupgrade.revisions import Revision
from irupgrade.schema.registry import blame_package, find_dialect, part_of

from .fields import EntryReader


class EntryWriter(Protocol):
    """Each method gives the bytes of one field, and adds to the file's tables what that refers to."""

    target: Revision

    def varint(self, number: int) -> bytes: ...

    def signed(self, number: int) -> bytes: ...

    def string(self, text: str) -> bytes: ...

    def ref(self, node: ir.Node) -> bytes: ...

    def index(self, node: ir.Node) -> int: ...


class Codec:
    """A dialect overrides what it has. One object is made for each file that is read or written."""

    def read_attribute(self, reader: EntryReader) -> ir.Attribute | None:
        """None leaves the entry unread. It is then carried as it is, and the file cannot become text."""
        return None

    def read_type(self, reader: EntryReader) -> ir.Type | None:
        return None

    def write_attribute(self, attribute: ir.DialectAttr, writer: EntryWriter) -> bytes | None:
        """None writes it as text, which every build reads."""
        return None

    def write_type(self, type: ir.DialectType, writer: EntryWriter) -> bytes | None:
        return None

    def after_reading(self, attribute: ir.DialectAttr) -> ir.Attribute:
        """Sees each of the dialect's entries, be it binary or text, and may give another in its place."""
        return attribute

    def can_carry_unread(self, producer: Revision, target: Revision) -> bool:
        """Whether the target reads an entry that was left unread as its producer meant it."""
        return True

    def names_for_distinct(self, module: ir.Module, release: int) -> Mapping[int, ir.Attribute]:
        """By id, what text entries hold in place of a distinct attribute, which they could not share."""
        return {}

    def dated_encoding(self, producer: Revision, target: Revision) -> str | None:
        """In words, what the target may not read of the producer's binary attributes."""
        return None

    def dated_entry(self, reader: EntryReader, target: Revision) -> str | None:
        """In words, what the target surely rejects in one binary attribute."""
        return None


class Codecs(dict[str, Codec]):
    """Those of one file, by dialect."""

    def __missing__(self, name: str) -> Codec:
        dialect = find_dialect(name)
        kind = (dialect and part_of(dialect, "codec")) or Codec
        if not (isinstance(kind, type) and issubclass(kind, Codec)):
            blame_package(name, "codec", TypeError("it must be a subclass of Codec"))
        return self.setdefault(name, kind())
