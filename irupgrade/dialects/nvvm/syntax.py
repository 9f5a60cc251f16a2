"""The custom syntax of the nvvm dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.dialects.llvm.types import pointer_to
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from . import syntax_mma

SYNTAX = Syntax(syntax_mma.SYNTAX)

_GENERIC = ir.DialectType("llvm", ("ptr",))
_SHARED = ir.DialectType("llvm", ("ptr<3>",))
_TENSOR = ir.DialectType("llvm", ("ptr<6>",))

# By op, the pointers whose types its format leaves out.
_POINTERS: dict[str, dict[str, ir.Type]] = {
    "nvvm.clusterlaunchcontrol.try.cancel": {"smemAddress": _SHARED, "mbarrier": _SHARED},
    "nvvm.cp.async.bulk.shared.cluster.global": {"mbar": _SHARED},
    "nvvm.cp.async.bulk.shared.cluster.shared.cta": {"mbar": _SHARED},
    "nvvm.cp.async.bulk.tensor.shared.cluster.global": {"mbar": _SHARED},
    "nvvm.cp.async.shared.global": {"dst": pointer_to(ir.I8, 3), "src": pointer_to(ir.I8, 1)},
    "nvvm.fence.proxy.acquire": {"addr": _GENERIC},
    "nvvm.tcgen05.cp": {"taddr": _TENSOR},
    "nvvm.tcgen05.ld": {"tmemAddr": _TENSOR},
    "nvvm.tcgen05.ld.red": {"addr": _TENSOR},
    "nvvm.tcgen05.st": {"tmemAddr": _TENSOR},
}


@SYNTAX.infers(*_POINTERS)
def pointers(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> Mapping[str, ir.Type]:
    return _POINTERS[op.shape.name]


@SYNTAX.parses("nvvm.vote.ballot.sync")
def parse_ballot(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use attr-dict `:` type"""
    op.add_operands(parser.uses(), [ir.I32, ir.I1])
    op.attribute_dictionary()
    op.add_results([parser.colon_type()])


@SYNTAX.prints("nvvm.vote.ballot.sync")
def print_ballot(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.results)
