"""The standard dialect is dissolved."""

from irupgrade.chain import Step, rename_ops

to_func = Step(
    id="std.to-func",
    release=15,
    reason="Calls, `return` and function constants move to the func dialect.",
    action=rename_ops({f"std.{name}": f"func.{name}" for name in ("call", "call_indirect", "constant", "return")}),
    example='%0 = "std.call_indirect"(%f) : (() -> i32) -> i32',
)
