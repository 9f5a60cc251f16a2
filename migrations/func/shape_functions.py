"""The functions of a shape library get an op of their own, when the others leave the builtin dialect."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step


@step(
    "func.shape-functions",
    release=15,
    reason="A `builtin.func` in a `shape.function_library` becomes `shape.func`.",
    ops=["builtin.func"],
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
    if op.parent_op is None or op.parent_op.name != "shape.function_library":
        return
    if "type" in op.attributes:
        op.attributes["function_type"] = op.attributes.pop("type")
    rewriter.rename(op, "shape.func")
    for block in op.regions[0].blocks:
        if block.terminator.name == "func.return":
            rewriter.rename(block.terminator, "shape.return")
