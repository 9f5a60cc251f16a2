"""How often a profile saw a function called."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Step, StepRewriter, convert_attributes, step
from irupgrade.dialects.llvm.parameters import is_llvm_attribute, llvm_parameters

from .functions import declaration

_NAME = "function_entry_count"


def _structured(count: ir.Attribute) -> ir.Attribute | None:
    if not isinstance(count, ir.IntegerAttr):
        return None
    return ir.DialectAttr("llvm", (f"{_NAME}<entry_count = {count.value % (1 << 64)}>",))


def _plain_count(op: ir.Op, rewriter: StepRewriter) -> None:
    count = op.attributes.get(_NAME)
    if not is_llvm_attribute(count, _NAME):
        return
    parameters = llvm_parameters(count)
    [(number,)] = parameters["entry_count"]
    op.attributes[_NAME] = ir.IntegerAttr(ir.wrap_integer(int(str(number), 0), ir.I64))
    if "imports" in parameters or parameters.get("count_type") == [("synthetic",)]:
        rewriter.warn(op, f"only the number of its `{_NAME}` is kept: the rest first appears in LLVM 23")


entry_count_attribute = Step(
    id="llvm.entry-count-attribute",
    release=23,
    upstream="204707",
    landed=("2026-05-04", "2026-07-14"),
    reason="`function_entry_count` is an `#llvm.function_entry_count`, and no longer a number.",
    action=convert_attributes(["llvm.func"], [_NAME], _structured),
    back=_plain_count,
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
    landed=("2026-08-26", "2026-09-17"),
    reason="A function without a body has no `function_entry_count`.",
    ops=["llvm.func"],
    back=NOTHING_TO_UNDO,
    example=declaration(f"{_NAME} = #llvm.function_entry_count<entry_count = 7>"),
)
def entry_count_of_declaration(op: ir.Op, rewriter: StepRewriter) -> None:
    if not op.regions[0].blocks and op.attributes.pop(_NAME, None) is not None:
        rewriter.warn(op, f"its `{_NAME}` is dropped, because it has no body")
