"""The functions of a shape library get an op of their own, when the others leave the builtin dialect."""

from irupgrade import ir
from irupgrade.chain import OnOps, StepRewriter, step


def _to_builtin_function(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes["type"] = op.attributes.pop("function_type")
    rewriter.rename(op, "builtin.func")
    for block in op.regions[0].blocks:
        if block.terminator.name == "shape.return":
            rewriter.rename(block.terminator, "func.return")


@step(
    "func.shape-functions",
    release=15,
    reason="A `builtin.func` in a `shape.function_library` becomes `shape.func`.",
    ops=["shape.function_library"],
    back=OnOps(("shape.func",), _to_builtin_function),
    example="""
        "shape.function_library"() ({
          "builtin.func"() ({
          ^bb0(%x: !shape.shape):
            "std.return"(%x) : (!shape.shape) -> ()
          }) {sym_name = "same", type = (!shape.shape) -> !shape.shape} : () -> ()
        }) {mapping = {math.exp = @same}, sym_name = "library"} : () -> ()
    """,
)
def shape_functions(op: ir.Op, rewriter: StepRewriter) -> None:
    for function in [each for block in op.regions[0].blocks for each in block.ops]:
        if function.name == "builtin.func":
            _to_shape_function(function, rewriter)


def _to_shape_function(op: ir.Op, rewriter: StepRewriter) -> None:
    if "type" in op.attributes:
        op.attributes["function_type"] = op.attributes.pop("type")
    rewriter.rename(op, "shape.func")
    for block in op.regions[0].blocks:
        if block.terminator.name == "func.return":
            rewriter.rename(block.terminator, "shape.return")
