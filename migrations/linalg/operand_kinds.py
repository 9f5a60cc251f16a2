"""Which kinds of operands a structured op may have, and mix."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Step, StepRewriter, refuse, step

from .structured import body_of


def _copy_example(source: str, target: str) -> str:
    return f"""
        "linalg.generic"(%source, %target) ({{
        ^bb0(%in: f32, %out: f32):
          "linalg.yield"(%in) : (f32) -> ()
        }}) {{
          indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
          iterator_types = [#linalg.iterator_type<parallel>],
          operandSegmentSizes = array<i32: 1, 1>
        }} : ({source}, {target}) -> ()
    """


def _outputs(op: ir.Op) -> list[ir.Value]:
    if op.name == "linalg.reduce":
        return op.operands[len(op.operands) // 2 :]
    if op.name != "linalg.generic":
        return op.operands[-1:]
    sizes = op.attributes.get("operandSegmentSizes") or op.attributes.get("operand_segment_sizes")
    return op.operands[(ir.integers_of(sizes) or [len(op.operands)])[0] :]


def _unranked_output(op: ir.Op) -> str | None:
    outputs = _outputs(op) if op.regions else ()
    is_unranked = any(isinstance(each.type, ir.VectorType) or each.shaped_type.shape is None for each in outputs)
    return "an output is not a ranked tensor or memref" if is_unranked else None


ranked_outputs = Step(
    id="linalg.ranked-outputs",
    release=16,
    reason="The outputs of a structured op must be ranked tensors or memrefs.",
    action=refuse(["linalg.*"], _unranked_output, "Cast the output to a ranked tensor or memref first."),
    example="""
        "linalg.fill"(%value, %buffer) ({
        ^bb0(%in: f32, %out: f32):
          "linalg.yield"(%in) : (f32) -> ()
        }) {operand_segment_sizes = dense<1> : vector<2xi32>} : (f32, memref<*xf32>) -> ()
    """,
)


@step(
    "linalg.vector-input-to-tensor",
    release=18,
    upstream="71041",
    landed="2023-11-02",
    reason="A vector operand counts as a scalar, so one that was indexed is written to a tensor first.",
    ops=["linalg.*"],
    back=NOTHING_TO_UNDO,
    example=_copy_example("vector<4xf32>", "memref<4xf32>"),
)
def vector_input_to_tensor(op: ir.Op, rewriter: StepRewriter) -> None:
    body = body_of(op)
    if body is None:
        return
    for position, (operand, argument) in enumerate(zip(op.operands, body.arguments, strict=False)):
        if isinstance(operand.type, ir.VectorType) and argument.type == operand.type.element:
            op.operands[position] = _as_tensor(operand, operand.type, op, rewriter)


def _as_tensor(vector: ir.Value, type: ir.VectorType, user: ir.Op, rewriter: StepRewriter) -> ir.Value:
    if type.scalable:
        raise Blocked("it indexes a scalable vector, whose size is not known", "Store the vector in a memref first.")
    builder, rank = rewriter.before(user), len(type.shape)
    empty = builder.value("tensor.empty", (), ir.TensorType(type.shape, type.element))
    zero = builder.value("arith.constant", (), ir.INDEX, value=ir.IntegerAttr(0, ir.INDEX))
    attributes = {"permutation_map": ir.AffineMapAttr.identity(rank), "in_bounds": ir.ArrayAttr((ir.TRUE,) * rank)}
    write = builder.op("vector.transfer_write", (), [empty.type], attributes)
    rewriter.set_segments(write, [[vector], [empty], [zero] * rank, []])
    return write.result


@step(
    "linalg.pure-tensors-or-buffers",
    release=19,
    landed=("2024-01-23", "2024-04-10"),
    reason="A structured op takes only tensors or only memrefs, so inputs are converted to the kind of its outputs.",
    ops=["linalg.*"],
    back=NOTHING_TO_UNDO,
    example=_copy_example("tensor<4xf32>", "memref<4xf32>"),
)
def pure_tensors_or_buffers(op: ir.Op, rewriter: StepRewriter) -> None:
    tensors = [operand.type for operand in op.operands if isinstance(operand.type, ir.TensorType)]
    if not (op.regions and tensors and any(isinstance(operand.type, ir.MemRefType) for operand in op.operands)):
        return
    if op.results and len(op.results) != len(_outputs(op)):
        raise Blocked("it writes to both tensors and memrefs", "Split it into one op for each kind of output.")
    if not op.results and any(tensor.encoding for tensor in tensors):
        raise Blocked("it reads a tensor with an encoding, and writes to a memref", "Give it a tensor to write to.")
    builder = rewriter.before(op)
    for position, operand in enumerate(op.operands):
        match operand.type:
            case ir.MemRefType(shape, element) if op.results:
                # One-shot bufferization demands `restrict`. It is safe, because only this op reads the tensor.
                tensor = ir.TensorType(shape, element)
                op.operands[position] = builder.value("bufferization.to_tensor", [operand], tensor, restrict=ir.UNIT)
            case ir.TensorType(shape, element) if not op.results:
                buffer = ir.MemRefType(shape, element)
                op.operands[position] = builder.value("bufferization.to_memref", [operand], buffer, read_only=ir.UNIT)
