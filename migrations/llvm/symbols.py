"""Finding the functions that calls refer to."""

from irupgrade import ir
from irupgrade.chain import StepRewriter
from irupgrade.dialects.llvm.types import Signature, as_signature

CALLS = ("llvm.call", "llvm.invoke")


class Functions:
    """The `llvm.func` ops of a module and of those nested in it, and `also` the symbols of one more op."""

    def __init__(self, rewriter: StepRewriter, also: str = "llvm.func") -> None:
        self._by_name = {(op.parent_op, name_of(op)): op for op in rewriter.ops("llvm.func", also)}

    def referred_to(self, op: ir.Op, attribute: str) -> ir.Op | None:
        symbol, scope = op.attributes.get(attribute), op.parent_op
        while scope and isinstance(symbol, ir.SymbolRefAttr):
            if found := self._by_name.get((scope, symbol.root)):
                return found
            scope = None if scope.name.endswith(".module") else scope.parent_op
        return None


def name_of(function: ir.Op) -> str:
    return function.attribute("sym_name", ir.StringAttr).value


def signature_of(function: ir.Op) -> Signature:
    signature = as_signature(function.attribute("function_type", ir.TypeAttr).value)
    if signature is None:
        raise ir.Malformed("`function_type` is not an `!llvm.func`")
    return signature


def called_name(call: ir.Op) -> str:
    """The name of the function or intrinsic that an op calls, or nothing if it calls a pointer."""
    match call.attributes.get("intrin" if call.name == "llvm.call_intrinsic" else "callee"):
        case ir.SymbolRefAttr(name) | ir.StringAttr(name):
            return name
    return ""
