"""Changes to the custom syntax of the func dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

prefix_required = Step(
    id="func.prefix-required",
    release=15,
    landed=("2022-04-22", "2022-05-07"),
    reason="`func` needs its prefix, and so do `call` and `return` outside the body of a function.",
    action=respelled(["builtin.func", "func.func", "func.call", "func.call_indirect", "func.constant", "func.return"]),
    example='"builtin.func"() ({}) {sym_name = "f", sym_visibility = "private", type = (i32) -> ()} : () -> ()',
)

call_properties = Step(
    id="func.call-properties",
    release=24,
    landed=("2026-07-14", "2026-09-17"),
    reason="The inherent attributes of calls leave the attribute dictionary.",
    action=respelled(["func.call", "func.call_indirect"]),
    covers=("arg_attrs", "no_inline", "res_attrs"),
    example="""
        "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
          "func.call"() <{callee = @f, no_inline}> : () -> ()
          "func.return"() : () -> ()
        }) : () -> ()
    """,
)

SPELLINGS = [prefix_required, call_properties]
