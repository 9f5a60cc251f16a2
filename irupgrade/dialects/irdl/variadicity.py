"""How many values each constraint of `irdl.operands` and `irdl.results` stands for."""

from __future__ import annotations

import re
from collections.abc import Iterable

from irupgrade import ir

VARIADICITIES = ("single", "optional", "variadic")
_VARIADICITY = re.compile(rf"\b(?:{'|'.join(VARIADICITIES)})\b")


def variadicity_array(variadicities: Iterable[str]) -> ir.Attribute:
    return ir.DialectAttr("irdl", (f"variadicity_array[{', '.join(variadicities)}]",))


def variadicities_of(array: ir.Attribute) -> list[str]:
    if not isinstance(array, ir.DialectAttr):
        raise ir.Malformed("its `variadicity` is of another kind")
    return _VARIADICITY.findall(str(array.body[0]))
