"""`vector.print` of text and punctuation becomes calls of the C library."""

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..arith.constants import splat_constant
from ..func.library_calls import call_library
from .kinds import case_of

_PUNCTUATION = {"open": "( ", "close": " )", "comma": ", ", "newline": "\n", "no_punctuation": ""}


@expansion(
    "vector.expand-print-text",
    release=18,
    reason="The text and the punctuation of a `print` are written with `putchar`.",
    ops=["vector.print"],
    example='"vector.print"() <{punctuation = #vector.punctuation<comma>}> : () -> ()',
)
def print_text(op: ir.Op, rewriter: StepRewriter) -> None:
    mark = case_of(op.attribute("punctuation", ir.DialectAttr)) if "punctuation" in op.attributes else "newline"
    if op.operands and mark != "newline":
        raise Blocked(f"before LLVM {rewriter.release} a newline follows every value that it prints")
    if op.operands:
        return
    is_text = "stringLiteral" in op.attributes
    text = op.attribute("stringLiteral", ir.StringAttr).value if is_text else _PUNCTUATION[mark]
    build = rewriter.before(op)
    for byte in text.encode(errors="surrogateescape").partition(b"\0")[0]:
        call_library("putchar", splat_constant(build, ir.I32, byte), op, rewriter)
    rewriter.erase(op)


PRINTING: list[Step] = [print_text]
