"""Variables: the state that a graph keeps between its runs."""

from __future__ import annotations

from itertools import count

from irupgrade import ir
from irupgrade.chain import (
    NOTHING_TO_UNDO,
    Blocked,
    OnModule,
    Step,
    StepRewriter,
    refuse,
    rename_attributes,
    rename_ops,
    step,
)

from .emitter import Emitter, reshape_result
from .tensors import element_of, read_sizes, same_but_for_ones, shape_of, shapes_agree, written_sizes

_ACCESSES = ("tosa.variable_read", "tosa.variable_write")

variable_access_names = Step(
    id="tosa.variable-access-names",
    release=21,
    upstream="130680",
    landed=("2025-04-23", "2025-04-24"),
    reason="`variable.read` and `variable.write` are renamed `variable_read` and `variable_write`.",
    action=rename_ops({"tosa.variable.read": "tosa.variable_read", "tosa.variable.write": "tosa.variable_write"}),
    example="""
        "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
        %0 = "tosa.variable.read"() <{name = "state"}> : () -> tensor<2xf32>
    """,
)


def _declared_type(variable: ir.Op) -> ir.ShapedType:
    type = variable.attribute("type", ir.TypeAttr).value
    return type if isinstance(type, ir.ShapedType) else ir.TensorType(read_sizes(variable.integers("var_shape")), type)


def _shape_in_type(op: ir.Op, rewriter: StepRewriter) -> None:
    if "var_shape" in op.attributes:
        op.attributes["type"] = ir.TypeAttr(_declared_type(op))
        del op.attributes["var_shape"]


@step(
    "tosa.variable-shape",
    release=21,
    upstream="142240",
    landed=("2025-06-02", "2025-06-24"),
    reason="A `variable` has a `var_shape`, and its `type` is only the element type.",
    ops=["tosa.variable"],
    covers=["var_shape"],
    back=_shape_in_type,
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


def _redeclared(op: ir.Op) -> str | None:
    name = op.attributes.get("name")
    table = _outermost_within_module(op).parent_op
    candidates = table.walk() if table and name else ()
    first = next((each for each in candidates if each.name == op.name and each.attributes.get("name") == name), op)
    return None if first is op else "it declares a name for the second time"


variable_declared_once = Step(
    id="tosa.variable-declared-once",
    release=21,
    upstream="137291",
    landed=("2025-04-28", "2025-07-15"),
    reason="A module may declare each variable only once.",
    action=refuse(["tosa.variable"], _redeclared, "Rename or remove one of the declarations."),
    example="""
        "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
        "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
        %0 = "tosa.variable.read"() <{name = "state"}> : () -> tensor<2xf32>
    """,
)


@step(
    "tosa.variable-access-types",
    release=21,
    upstream="137291",
    landed=("2025-04-28", "2025-07-15"),
    reason="A variable must be declared, and be read and written in the shape that it is declared with.",
    ops=[*_ACCESSES, "tosa.variable.read", "tosa.variable.write"],
    back=NOTHING_TO_UNDO,
    example="""
        "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
        %0 = "tosa.variable.read"() <{name = "state"}> : () -> tensor<1x2xf32>
    """,
)
def variable_access_types(op: ir.Op, rewriter: StepRewriter) -> None:
    name = op.attribute("name", ir.StringAttr)
    declared = [each for each in rewriter.ops("tosa.variable") if name in each.attributes.values()]
    value = op.operands[0] if op.operands else op.result
    types = [_declared_type(each) for each in declared]
    shapes = [each.shape for each in types if each.element == element_of(value)]
    if any(shapes_agree(shape, shape_of(value)) for shape in shapes):
        return
    shape = shapes[0] if shapes else None
    if shape is None or not same_but_for_ones(shape, shape_of(value) or ()):
        problem = "its type is not that of its variable" if declared else "its variable is not declared"
        raise Blocked(f"{problem}, which is now an error", "Declare it with `tosa.variable`, in the type that is used.")
    if op.operands:
        op.operands[0] = Emitter.before(op, rewriter).reshape(value, shape)
    else:
        reshape_result(op, rewriter, shape)


def _outermost_within_module(op: ir.Op) -> ir.Op:
    while op.parent_op is not None and not op.parent_op.name.endswith(".module"):
        op = op.parent_op
    return op


def _become_symbols(rewriter: StepRewriter) -> None:
    taken: dict[ir.Block, set[ir.Attribute]] = {}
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
            for op in rewriter.ops(*_ACCESSES):
                if op.attributes.get("name") == old and _outermost_within_module(op).parent is table:
                    op.attributes["name"] = name
        taken[table].add(name)
        del variable.attributes["name"]
        variable.attributes["sym_name"] = name
        if holder is not variable:
            variable.parent.remove(variable)
            table.insert(variable, before=holder)


variable_symbol = Step(
    id="tosa.variable-symbol",
    release=22,
    upstream="153223",
    landed=("2025-09-01", "2025-10-09"),
    reason="A `variable` is a symbol: its `name` is renamed `sym_name`, and it stands in the module.",
    action=OnModule(("tosa.variable",), _become_symbols),
    covers=("name", "sym_name"),
    back=rename_attributes(["tosa.variable"], {"sym_name": "name"}),
    example="""
        "tosa.variable"() <{name = "state", type = f32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
        %0 = "tosa.variable_read"() <{name = "state"}> : () -> tensor<2xf32>
    """,
)
