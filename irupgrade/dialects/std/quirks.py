"""What the core has to know of the std dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.revisions import OLDEST
from irupgrade.schema import op_history
from irupgrade.schema.quirks import Quirks

# The dialects that were split from std by LLVM 14, and the ops that changed their names on the way.
_HEIRS = ("arith", "math", "memref", "tensor")
_RENAMED = (
    *("absf", "and", "ceilf", "ceildivi_signed", "divi_signed", "divi_unsigned", "extract_element", "floordivi_signed"),
    *("floorf", "fmaf", "fpext", "fptrunc", "or", "remi_signed", "remi_unsigned", "sexti", "shift_left", "subtensor"),
    *("shift_right_signed", "shift_right_unsigned", "subtensor_insert", "tensor_load", "xor", "zexti"),
)


class StdQuirks(Quirks):
    def had_op_before_oldest(self, name: str) -> bool:
        word = name.removeprefix("std.")
        if op_history(name):
            return False
        return word in _RENAMED or any(OLDEST in op_history(f"{heir}.{word}") for heir in _HEIRS)
