"""`linalg.tiled_loop` becomes a nest of `scf.for`."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step


@step(
    "linalg.tiled-loop-to-scf",
    release=15,
    reason="`tiled_loop` is removed, and becomes a nest of `scf.for` that carries the output tensors.",
    ops=["linalg.tiled_loop"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "linalg.tiled_loop"(%from, %to, %by, %x, %init) ({
        ^bb0(%i: index, %in: tensor<8xf32>, %out: tensor<8xf32>):
          %element = "tensor.extract"(%in, %i) : (tensor<8xf32>, index) -> f32
          %next = "tensor.insert"(%element, %out, %i) : (f32, tensor<8xf32>, index) -> tensor<8xf32>
          "linalg.yield"(%next) : (tensor<8xf32>) -> ()
        }) {iterator_types = ["parallel"], operand_segment_sizes = dense<1> : vector<5xi32>}
          : (index, index, index, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
    """,
)
def tiled_loop_to_scf(op: ir.Op, rewriter: StepRewriter) -> None:
    lower, upper, steps, inputs, outputs = rewriter.segments(op)
    bounds = list(zip(lower, upper, steps, strict=True))
    body = op.regions[0].entry
    if not bounds or len(body.arguments) != len(bounds) + len(inputs) + len(outputs):
        raise ir.Malformed("its body does not take one argument for each loop, input and output")
    if op.attributes.pop("distribution_types", None):
        rewriter.warn(op, "the distribution of the loops over processors is dropped")
    op.attributes.pop("iterator_types", None)
    rewriter.drop_segments(op)

    carried = [output for output in outputs if isinstance(output.type, ir.TensorType)]
    loops = _nest(op, rewriter, bounds, carried)
    loops[0].attributes = op.attributes
    innermost = loops[-1].regions[0].entry
    iterated = iter(innermost.arguments[1:])
    inner_outputs = [next(iterated) if isinstance(each.type, ir.TensorType) else each for each in outputs]
    counters = [loop.regions[0].entry.arguments[0] for loop in loops]
    for argument, value in zip(body.arguments, (*counters, *inputs, *inner_outputs), strict=True):
        rewriter.replace_uses(argument, value)
    rewriter.rename(body.terminator, "scf.yield")
    for inner in body.ops:
        body.remove(inner)
        innermost.insert(inner)
    rewriter.replace(op, loops[0].results)


def _nest(
    op: ir.Op, rewriter: StepRewriter, bounds: list[tuple[ir.Value, ir.Value, ir.Value]], carried: list[ir.Value]
) -> list[ir.Op]:
    """The loops in front of `op`, outermost first. The body of the last is empty."""
    types = [value.type for value in carried]
    builder = rewriter.before(op)
    loops: list[ir.Op] = []
    for bound in bounds:
        loop = builder.op("scf.for", (*bound, *carried), types)
        if loops:
            builder.op("scf.yield", loop.results)
        loops.append(loop)
        block = loop.add_region().add_block()
        _, *carried = (block.add_argument(type, op.location) for type in (ir.INDEX, *types))
        builder = rewriter.at_end(block, op)
    return loops
