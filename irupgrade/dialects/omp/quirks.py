"""What the core has to know of the omp dialect."""

from collections.abc import Mapping
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks


class OmpQuirks(Quirks):
    implied_attributes: ClassVar[Mapping[str, ir.Attribute]] = {
        "depend_kinds": ir.ArrayAttr(()),
        "depend_iterated_kinds": ir.ArrayAttr(()),
    }
