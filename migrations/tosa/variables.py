"""Variables: the state that a graph keeps between its runs."""

from __future__ import annotations

from itertools import count

from irupgrade import ir
from irupgrade.chain import Blocked, OnModule, Step, StepRewriter, rename_ops, step

from .tensors import written_sizes

_ACCESSES = ("tosa.variable_read", "tosa.variable_write")

variable_access_names = Step(
    id="tosa.variable-access-names",
    release=21,
    reason="`variable.read` and `variable.write` are renamed `variable_read` and `variable_write`.",
    action=rename_ops({"tosa.variable.read": "tosa.variable_read", "tosa.variable.write": "tosa.variable_write"}),
    example="""
        "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
        %0 = "tosa.variable.read"() <{name = "state"}> : () -> tensor<2xf32>
    """,
)


@step(
    "tosa.variable-shape",
    release=21,
    upstream="142240",
    reason="A `variable` has a `var_shape`, and its `type` is only the element type.",
    ops=["tosa.variable"],
    covers=["var_shape"],
    example='"tosa.variable"() <{name = "state", type = tensor<2x3xf32>}> : () -> ()',
)
def variable_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    if "var_shape" in op.attributes:
        return
    type = op.attribute("type", ir.TypeAttr).value
    if not isinstance(type, ir.TensorType) or type.shape is None:
        raise Blocked("a variable must now be a ranked tensor", "Give it a ranked tensor type.")
    sizes = ir.dense_of(ir.TensorType((len(type.shape),), ir.INDEX), written_sizes(type.shape))
    op.attributes.update(var_shape=sizes, type=ir.TypeAttr(type.element))


def _outermost_within_module(op: ir.Op) -> ir.Op:
    while op.parent_op is not None and not op.parent_op.name.endswith(".module"):
        op = op.parent_op
    return op


def _become_symbols(rewriter: StepRewriter) -> None:
    taken: dict[ir.Block, set[ir.Attribute]] = {}
    declared: set[tuple[ir.Block, ir.Attribute]] = set()
    for variable in rewriter.ops("tosa.variable"):
        holder = _outermost_within_module(variable)
        table = holder.parent
        if "name" not in variable.attributes or "sym_name" in variable.attributes or not table or not variable.parent:
            continue
        if table not in taken:
            taken[table] = {op.attributes["sym_name"] for op in table.ops if "sym_name" in op.attributes}
        old = name = variable.attribute("name", ir.StringAttr)
        if old in taken[table]:
            name = next(new for n in count(1) if (new := ir.StringAttr(f"{old.value}_{n}")) not in taken[table])
            # A name that was declared twice was each function's own.
            for scope in [holder] if (table, old) in declared else table.ops:
                for op in scope.walk():
                    if op.name in _ACCESSES and op.attributes.get("name") == old:
                        op.attributes["name"] = name
        declared.add((table, old))
        taken[table].add(name)
        del variable.attributes["name"]
        variable.attributes["sym_name"] = name
        if holder is not variable:
            variable.parent.remove(variable)
            table.insert(variable, before=holder)


variable_symbol = Step(
    id="tosa.variable-symbol",
    release=22,
    reason="A `variable` is a symbol: its `name` is renamed `sym_name`, and it stands in the module.",
    action=OnModule(("tosa.variable",), _become_symbols),
    covers=("name", "sym_name"),
    example="""
        "tosa.variable"() <{name = "state", type = f32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
        %0 = "tosa.variable_read"() <{name = "state"}> : () -> tensor<2xf32>
    """,
)
