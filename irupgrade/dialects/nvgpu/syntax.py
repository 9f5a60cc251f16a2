"""The custom syntax of the nvgpu dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.common.later_formats import later_formats
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

_SHAPE, _TF32 = "`mmaShape` `=` $mmaShape", "(`tf32Enabled` $tf32Enabled^)?"
_TRANSPOSITIONS = "(`transposeA` $transposeA^)? (`transposeB` $transposeB^)?"
_LATER_CLAUSES = {
    "nvgpu.device_async_copy": "(`bypassL1` $bypassL1^)?",
    "nvgpu.ldmatrix": "`numTiles` `=` $numTiles `transpose` `=` $transpose",
    "nvgpu.mma.sp.sync": f"{_SHAPE} (`sparsitySelector` `=` $sparsitySelector^)? {_TF32}",
    "nvgpu.mma.sync": f"{_SHAPE} {_TF32}",
    "nvgpu.rcp": "`<` `approx` `=` $approx `,` `ftz` `=` $ftz `>`",
    "nvgpu.warpgroup.mma": f"(`waitGroup` `=` $waitGroup^)? {_TRANSPOSITIONS}",
}
_TOKEN = ir.DialectType("nvgpu", ("device.async.token",))

SYNTAX = Syntax(later_formats(_LATER_CLAUSES))


@SYNTAX.parses("nvgpu.device_async_wait", since=LATEST, despite_schema=True)
def parse_wait(parser: OpAsmParser, op: OperationState) -> None:
    """use (`numGroups` `=` integer)? attr-dict. Only later builds have the clause, which the format would stop at."""
    op.add_operands([parser.use()], _TOKEN)
    if parser.accept_keyword("numGroups"):
        parser.expect("=")
        op.attributes["numGroups"] = number(parser, ir.I32)
        parser.note_dated(offset=op.start, first=LATEST + 1)
    op.attribute_dictionary()


@SYNTAX.infers("nvgpu.mma.sp.sync")
def infer_metadata(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    return {"sparseMetadata": ir.VectorType((2,), ir.IntegerType(16))}
