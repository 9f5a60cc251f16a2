"""The handles of the pdl dialect."""

from __future__ import annotations

from irupgrade import ir

VALUE = ir.DialectType("pdl", ("value",))
TYPE = ir.DialectType("pdl", ("type",))


def range_of(handle: ir.Type) -> ir.Type:
    """A range is its own."""
    if not isinstance(handle, ir.DialectType) or handle.mnemonic == "range":
        return handle
    return ir.DialectType("pdl", (f"range<{handle.mnemonic}>",))


def element_of(handle: ir.Type) -> ir.Type:
    """What is no range is its own."""
    if not isinstance(handle, ir.DialectType) or handle.mnemonic != "range":
        return handle
    element = str(handle.body[0]).partition("<")[2].removesuffix(">").strip()
    return ir.DialectType("pdl", (element,))
