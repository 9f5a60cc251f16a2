"""A symbol must lie directly in a symbol table."""

from irupgrade import ir
from irupgrade.chain import Step, refuse
from irupgrade.dialects.load import op_history

_RELEASE = 19


def _is_outside_symbol_table(op: ir.Op) -> str | None:
    parent = op_history(op.parent_op.name).get(_RELEASE) if op.parent_op else None
    if parent is None or "SymbolTable" in parent.traits:
        return None
    return f"it defines a symbol inside {parent.name} and not in a symbol table"


symbol_parent = Step(
    id="func.symbol-parent",
    release=_RELEASE,
    reason="A function or a global must lie directly in a module, or in another symbol table.",
    action=refuse(
        ["func.func", "ml_program.func", "ml_program.global", "ml_program.subgraph", "shape.func"],
        _is_outside_symbol_table,
        "Nothing can refer to it where it is. Move it to the module, or delete it.",
    ),
    example="""
        "func.func"() <{function_type = () -> (), sym_name = "outer"}> ({
          "func.func"() <{function_type = () -> (), sym_name = "inner", sym_visibility = "private"}> ({}) : () -> ()
          "func.return"() : () -> ()
        }) : () -> ()
    """,
)
