"""The history of IREE's util dialect, as far as a compiler's input holds it."""

from irupgrade.chain import Step, StepRewriter, rename_ops
from irupgrade.chain.kept_text import KeptText
from irupgrade.chain.version import Version


def _rename_in_text(text: KeptText, rewriter: StepRewriter) -> None:
    if found := text.find(r"util\.initializer\.return"):
        text.replace(found.span(), "util.return")


initializer_return = Step(
    id="util.initializer-return",
    reason="`initializer.return` is renamed `return`.",
    action=rename_ops({"util.initializer.return": "util.return"}),
    in_kept_text=_rename_in_text,
    example="""
        "builtin.module"() ({
          "util.initializer"() ({
            "util.initializer.return"() : () -> ()
          }) {function_type = () -> ()} : () -> ()
        }) : () -> ()
    """,
)

VERSIONS = [Version(name="2023.7.25"), Version(name="2024.1.25", up=[initializer_return])]
