"""What the core has to know of the vector dialect, and its schema does not say."""

from __future__ import annotations

from typing import ClassVar

from irupgrade.revisions import OLDEST
from irupgrade.schema.quirks import Quirks


class VectorQuirks(Quirks):
    # The oldest releases define it in C++ alone, and custom syntax abbreviates it.
    cpp_constraints: ClassVar = {"vector::CombiningKindAttr": "#vector.kind"}
    first_in_cpp: ClassVar = {"#kind": OLDEST}
    hints = ("alignment", "fastmath", "nontemporal")
