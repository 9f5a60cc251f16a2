"""What the core has to know of the acc dialect."""

from collections.abc import Mapping
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

_EMPTY_UNLESS_STATED = (
    "gang",
    "waitOnly",
    "bindIdName",
    "bindIdNameDeviceType",
    "bindStrName",
    "bindStrNameDeviceType",
)


class AccQuirks(Quirks):
    implied_attributes: ClassVar[Mapping[str, ir.Attribute]] = dict.fromkeys(_EMPTY_UNLESS_STATED, ir.ArrayAttr(()))
