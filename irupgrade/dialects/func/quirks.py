"""What the core has to know of the func dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

_FIRST_RELEASE = 15


class FuncQuirks(Quirks):
    hints = ("no_inline",)
    # Version 1 adds `dlti` to the properties of `func.func`.
    bytecode_version = 1
    trailing_properties = ("dlti",)

    def as_function(self, body: ir.Block, release: int) -> ir.Op:
        """It returns the results of the last op."""
        is_modern = release >= _FIRST_RELEASE
        results = body.terminator.results
        body.insert(ir.Op("func.return" if is_modern else "std.return", results))
        signature = ir.FunctionType(tuple(each.type for each in body.arguments), tuple(each.type for each in results))
        attributes = {
            "sym_name": ir.StringAttr("example"),
            "function_type" if is_modern else "type": ir.TypeAttr(signature),
        }
        function = ir.Op("func.func" if is_modern else "builtin.func", attributes=attributes)
        function.add_region().add_block(body)
        return function
