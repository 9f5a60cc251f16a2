"""Before the index dialect, arith computed with indices."""

import re

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from ..arith.building import INTEGER_PREDICATES

_ENDING_IN_I = (
    *("add", "and", "ceildivs", "ceildivu", "cmp", "divs", "divu", "floordivs", "maxs", "maxu", "mins", "minu"),
    *("mul", "or", "rems", "remu", "shl", "shrs", "shru", "sub", "xor"),
)
_IN_ARITH = {
    **{f"index.{name}": f"arith.{name}i" for name in _ENDING_IN_I},
    "index.bool.constant": "arith.constant",
    "index.constant": "arith.constant",
    "index.casts": "arith.index_cast",
    "index.castu": "arith.index_castui",
}


@expansion(
    "index.expand-to-arith",
    release=16,
    reason="The ops of the index dialect become those of arith.",
    ops=_IN_ARITH,
    example='%0 = "index.cmp"(%a, %b) {pred = #index<cmp_predicate ult>} : (index, index) -> i1',
)
def to_arith(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == "index.cmp":
        predicate = re.findall(r"\w+", str(op.attribute("pred", ir.DialectAttr).body[0]))[-1]
        op.attributes["predicate"] = ir.IntegerAttr(INTEGER_PREDICATES.index(predicate))
        del op.attributes["pred"]
    rewriter.rename(op, _IN_ARITH[op.name])


EXPANSIONS: list[Step] = [to_arith]
