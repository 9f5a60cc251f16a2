"""What the core has to know of the builtin dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class BuiltinQuirks(Quirks):
    # Version 1 adds `dlti` to the properties of `builtin.module`.
    bytecode_version = 1
    trailing_properties = ("dlti",)
