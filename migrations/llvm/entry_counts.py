"""How often a profile saw a function called."""

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, convert_attributes, step

from .functions import declaration

_NAME = "function_entry_count"


def _structured(count: ir.Attribute) -> ir.Attribute | None:
    if not isinstance(count, ir.IntegerAttr):
        return None
    return ir.DialectAttr("llvm", (f"{_NAME}<entry_count = {count.value % (1 << 64)}>",))


entry_count_attribute = Step(
    id="llvm.entry-count-attribute",
    release=23,
    upstream="204707",
    reason="`function_entry_count` is an `#llvm.function_entry_count`, and no longer a number.",
    action=convert_attributes(["llvm.func"], [_NAME], _structured),
    example="""
        "llvm.func"() <{function_entry_count = 7 : i64, function_type = !llvm.func<void ()>, sym_name = "f"}> ({
          "llvm.return"() : () -> ()
        }) : () -> ()
    """,
)


@step(
    "llvm.entry-count-of-declaration",
    release=24,
    upstream="219231",
    reason="A function without a body has no `function_entry_count`.",
    ops=["llvm.func"],
    example=declaration(f"{_NAME} = #llvm.function_entry_count<entry_count = 7>"),
)
def entry_count_of_declaration(op: ir.Op, rewriter: StepRewriter) -> None:
    if not op.regions[0].blocks and op.attributes.pop(_NAME, None) is not None:
        rewriter.warn(op, f"its `{_NAME}` is dropped, because it has no body")
