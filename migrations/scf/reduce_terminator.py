"""`scf.reduce` becomes the terminator of `scf.parallel`."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step


def _one_reduce_each(op: ir.Op, rewriter: StepRewriter) -> None:
    terminator = op.regions[0].entry.terminator
    if terminator.name != "scf.reduce":
        return
    builder = rewriter.before(terminator)
    for operand, region in zip(terminator.operands, terminator.regions, strict=True):
        builder.op("scf.reduce", [operand], (), terminator.attributes, [region])
    if terminator.operands:
        terminator.attributes = {}
    terminator.operands, terminator.regions = [], ()
    rewriter.rename(terminator, "scf.yield")


@step(
    "scf.reduce-terminator",
    release=18,
    upstream="75314",
    landed="2023-12-20",
    reason="One `scf.reduce`, with a region for each result, ends the body of `scf.parallel` in place of `scf.yield`.",
    ops=["scf.parallel"],
    back=_one_reduce_each,
    example="""
        %0 = "scf.parallel"(%from, %to, %step, %initial) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
        ^bb0(%i: index):
          "scf.reduce"(%x) ({
          ^bb0(%a: f32, %b: f32):
            %sum = "arith.addf"(%a, %b) : (f32, f32) -> f32
            "scf.reduce.return"(%sum) : (f32) -> ()
          }) : (f32) -> ()
          "scf.yield"() : () -> ()
        }) : (index, index, index, f32) -> f32
    """,
)
def reduce_terminator(op: ir.Op, rewriter: StepRewriter) -> None:
    body = op.regions[0].entry
    terminator = body.terminator
    if terminator.name != "scf.yield":
        return
    for reduce in [each for each in body.ops if each.name == "scf.reduce"]:
        terminator.operands += reduce.operands
        terminator.attributes.update(reduce.attributes)
        terminator.add_region(reduce.regions[0])
        reduce.regions = ()
        rewriter.erase(reduce)
    rewriter.rename(terminator, "scf.reduce")
