"""Calling the C library, for the expansions of any dialect."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter
from irupgrade.schema import op_history


def _module_around(op: ir.Op) -> ir.Op:
    scope = op.parent_op
    while scope is not None and scope.name != "builtin.module":
        if not op_history(scope.name):
            raise Blocked(f"its older form calls the C library, which the code in {scope.name} may not have")
        scope = scope.parent_op
    if scope is None:
        raise Blocked("its older form calls the C library, and there is no module to declare that in")
    return scope


def _declare(name: str, type: ir.Type, op: ir.Op, rewriter: StepRewriter) -> None:
    body, symbol = _module_around(op).regions[0].entry, ir.StringAttr(name)
    signature = ir.TypeAttr(ir.FunctionType((type,), (type,)))
    known = next((each for each in body.ops if each.attributes.get("sym_name") == symbol), None)
    if known is None:
        attributes = {"sym_name": symbol, "function_type": signature, "sym_visibility": ir.StringAttr("private")}
        rewriter.at_start(body, op).op("func.func", attributes=attributes, regions=[ir.Region()])
        rewriter.warn(op, f"it becomes a call of `{name}`, so the program needs the C library")
    elif known.name != "func.func" or known.attributes.get("function_type") != signature or known.regions[0].blocks:
        raise Blocked(f"its older form calls `{name}` of the C library, and that name is taken", "Rename the symbol.")


def call_library(name: str, argument: ir.Value, op: ir.Op, rewriter: StepRewriter) -> ir.Value:
    """In front of `op`. The function returns the type that it takes, and is declared if need be."""
    _declare(name, argument.type, op, rewriter)
    return rewriter.before(op).value("func.call", [argument], argument.type, callee=ir.SymbolRefAttr(name))
