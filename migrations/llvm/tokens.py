"""The token type moves to the builtin dialect, where only ops that are declared for it may handle one."""

from irupgrade import ir
from irupgrade.chain import Everywhere, OnOps, Step, StepRewriter, refuse

_TOKEN = ir.DialectType("llvm", ("token",))
_HANDLERS = ("llvm.mlir.none", "llvm.intr.coro.")


def _passes_a_token(op: ir.Op) -> str | None:
    arguments = [each for region in op.regions for block in region.blocks for each in block.arguments]
    holds_one = any(each.type == _TOKEN for each in (*op.operands, *op.results, *arguments))
    return "it takes, yields or passes on a token" if holds_one and not op.name.startswith(_HANDLERS) else None


token_handlers = Step(
    id="llvm.token-handlers",
    release=23,
    upstream="195640",
    landed=("2026-05-04", "2026-06-09"),
    reason="Only `mlir.none` and the coroutine intrinsics handle tokens, and no call, branch or function does.",
    action=refuse(["llvm.*", "func.*", "cf.*"], _passes_a_token, "Translate it to LLVM IR with its own release."),
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.token\n%1 = "llvm.mlir.undef"() : () -> i32',
)


def _yield_llvm_tokens(op: ir.Op, rewriter: StepRewriter) -> None:
    for result in op.results:
        if result.type == ir.TOKEN:
            result.type = _TOKEN


builtin_token = Step(
    id="llvm.builtin-token",
    release=23,
    upstream="195640",
    landed=("2026-05-04", "2026-06-09"),
    reason="`!llvm.token` becomes the builtin type `token`.",
    action=Everywhere(
        lambda node: ir.TOKEN if isinstance(node, ir.DialectType) and node == _TOKEN else None, only_with="llvm"
    ),
    covers=(
        "llvm.mlir.none",
        *(f"llvm.intr.coro.{name}" for name in ("id", "begin", "save", "suspend", "end", "free")),
        *("token", "retvals", "id", "save", "res"),
    ),
    back=OnOps(("llvm.*",), _yield_llvm_tokens),
    example='%0 = "llvm.mlir.none"() : () -> !llvm.token\n%1 = "llvm.mlir.undef"() : () -> i32',
)
