"""The function op moves to a dialect of its own."""

from irupgrade.chain import Step, rename_attributes, rename_ops

_EXAMPLE = """
    "builtin.func"() ({}) {sym_name = "f", sym_visibility = "private", type = (i32) -> ()} : () -> ()
"""

move_from_builtin = Step(
    id="func.move-from-builtin",
    release=15,
    upstream="D121266",
    landed=("2022-03-16", "2022-03-18"),
    reason="`builtin.func` becomes `func.func`.",
    action=rename_ops({"builtin.func": "func.func"}),
    example=_EXAMPLE,
)

function_type = Step(
    id="func.function-type",
    release=15,
    landed=("2022-03-16", "2022-03-18"),
    reason="A function's `type` is renamed `function_type`.",
    action=rename_attributes(["func.func"], {"type": "function_type"}),
    example=_EXAMPLE,
)
