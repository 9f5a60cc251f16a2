"""The body of `linalg.map`."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from .structured import elementwise_maps, generalize


def map_to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    _add_init_argument(op)
    rewriter.set_segments(op, [op.operands[:-1], op.operands[-1:]])
    generalize(op, rewriter, elementwise_maps(op))


def _add_init_argument(op: ir.Op) -> None:
    body = op.regions[0].entry
    if len(body.arguments) == len(op.operands) - 1:
        body.add_argument(op.operands[-1].shaped_type.element, op.location)


def _drop_init_argument(op: ir.Op, rewriter: StepRewriter) -> None:
    body = op.regions[0].entry
    if len(body.arguments) != len(op.operands):
        return
    if rewriter.users(body.arguments[-1]):
        map_to_generic(op, rewriter)
    else:
        body.arguments.pop()


@step(
    "linalg.map-init-argument",
    release=22,
    upstream="162742",
    landed=("2025-10-25", "2025-11-25"),
    reason="The body of `map` takes an element of `init` as its last argument.",
    ops=["linalg.map"],
    back=_drop_init_argument,
    example="""
        %0 = "linalg.map"(%x, %init) ({
        ^bb0(%in: i8):
          %cast = "arith.sitofp"(%in) : (i8) -> f32
          "linalg.yield"(%cast) : (f32) -> ()
        }) : (tensor<4xi8>, tensor<4xf32>) -> tensor<4xf32>
    """,
)
def map_init_argument(op: ir.Op, rewriter: StepRewriter) -> None:
    _add_init_argument(op)
