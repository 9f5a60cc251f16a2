"""The types of the emitc dialect that wrap another."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.parameters import merged
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.ops.inference import DERIVATIONS


def is_a(mnemonic: str, type: ir.Node) -> bool:
    return isinstance(type, ir.DialectType) and (type.dialect, type.mnemonic) == ("emitc", mnemonic)


def wrapped(mnemonic: str, type: ir.Type) -> ir.DialectType:
    """`!emitc.mnemonic<type>`, as the parser would give it: a builtin scalar is mere text there."""
    is_scalar = isinstance(type, (ir.IntegerType, ir.FloatType, ir.IndexType))
    inner = NodePrinter(LATEST)(type) if is_scalar else type
    return ir.DialectType("emitc", merged((f"{mnemonic}<", inner, ">")))


def unwrapped(mnemonic: str, type: ir.Type) -> ir.Type:
    """The `T` of `!emitc.mnemonic<T>`."""
    inner = DERIVATIONS["parameter"](type) if is_a(mnemonic, type) else None
    if not isinstance(inner, ir.Type):
        raise ir.Malformed(f"expected `!emitc.{mnemonic}<type>`")
    return inner
