"""What the bufferization dialect gained, in the ops and attributes of older releases."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, drop_attributes, expansion

from ..builtin.reshapes import ranked_shape
from ..builtin.slices import as_insert_slice
from ..linalg.init_tensor import to_init_tensor
from ..memref.layouts import as_map
from .dealloc import dealloc_to_memref

_BUFFER_LAYOUT = "bufferization.buffer_layout"


@expansion(
    "bufferization.alloc-tensor-to-init-tensor",
    release=15,
    reason="`alloc_tensor` becomes `linalg.init_tensor`, or the tensor that it copies.",
    ops=["bufferization.alloc_tensor"],
    example="""
        %0 = "bufferization.alloc_tensor"(%n) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>}
            : (index) -> tensor<?xf32>
    """,
)
def alloc_tensor(op: ir.Op, rewriter: StepRewriter) -> None:
    if "memory_space" in op.attributes or getattr(op.result.type, "encoding", None):
        raise Blocked("LLVM 14 cannot give a new tensor a memory space or an encoding", "Name a later target.")
    _, copy = rewriter.segments(op)
    if copy:
        rewriter.replace(op, copy)
        return
    rewriter.drop_segments(op)
    to_init_tensor(op, rewriter)


@expansion(
    "bufferization.unsigned-memory-space",
    release=16,
    reason="The `memory_space` of `alloc_tensor` is a `ui64`.",
    ops=["bufferization.alloc_tensor"],
    example="""
        %0 = "bufferization.alloc_tensor"() {memory_space = 1 : i64, operand_segment_sizes = array<i32: 0, 0, 0>}
            : () -> tensor<4xf32>
    """,
)
def unsigned_memory_space(op: ir.Op, rewriter: StepRewriter) -> None:
    space = op.attributes.get("memory_space")
    if isinstance(space, ir.IntegerAttr) and space.value >= 0:
        op.attributes["memory_space"] = ir.IntegerAttr(space.value, ir.IntegerType(64, "u"))


@expansion(
    "bufferization.copy-tensor-to-slice",
    release=17,
    reason="`copy_tensor` becomes a `tensor.insert_slice` of the whole tensor.",
    ops=["bufferization.copy_tensor"],
    example='%0 = "bufferization.copy_tensor"(%t, %into) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>',
)
def copy_tensor(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.result.shaped_type.shape is None:
        raise Blocked("before LLVM 17 no op copies into an unranked tensor", "Name a target from LLVM 17 on.")
    rewriter.warn(op, "its result keeps its value, and is no longer sure to share the buffer of its destination")
    as_insert_slice(op, rewriter, [0] * len(ranked_shape(op.result)))
    rewriter.rename(op, "tensor.insert_slice")


manual_deallocation = Step(
    id="bufferization.manual-deallocation",
    release=18,
    reason="`bufferization.manual_deallocation` is dropped, along with the pass that it is for.",
    action=drop_attributes(
        ["*"],
        "bufferization.manual_deallocation",
        warning="`bufferization.manual_deallocation` is dropped: --buffer-deallocation may free this buffer",
    ),
    example="""
        %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> {bufferization.manual_deallocation}
            : () -> memref<4xf32>
    """,
    is_only_down=True,
)


@expansion(
    "bufferization.materialize-same-shape",
    release=19,
    reason="`materialize_in_destination` takes a source that is as static as its destination, by way of a `cast`.",
    ops=["bufferization.materialize_in_destination"],
    example="""
        %0 = "bufferization.materialize_in_destination"(%t, %into) : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
    """,
)
def materialize_same_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    source, destination = (each.shaped_type for each in op.operands)
    if source.shape != destination.shape:
        op.operands[0] = rewriter.before(op).value(
            "tensor.cast", op.operands[:1], replace(source, shape=destination.shape)
        )


@expansion(
    "bufferization.tensor-type-of-buffer",
    release=20,
    reason="`to_tensor` and `to_memref` take exactly the tensor type that their memref implies, and a `cast` the rest.",
    ops=["bufferization.to_tensor", "bufferization.to_memref"],
    example='%0 = "bufferization.to_tensor"(%m) : (memref<4xf32>) -> tensor<?xf32>',
)
def tensor_type_of_buffer(op: ir.Op, rewriter: StepRewriter) -> None:
    gives_tensor = op.name == "bufferization.to_tensor"
    buffer, tensor = (op.operands[0], op.result) if gives_tensor else (op.result, op.operands[0])
    declared, implied = tensor.type, ir.TensorType(buffer.shaped_type.shape, buffer.shaped_type.element)
    if declared == implied:
        return
    if getattr(declared, "encoding", None):
        raise Blocked("before LLVM 20 its tensor cannot have an encoding", "Name a target from LLVM 20 on.")
    if gives_tensor:
        rewriter.wrap_result(op, implied, lambda builder, result: builder.value("tensor.cast", [result], declared))
    else:
        op.operands[0] = rewriter.before(op).value("tensor.cast", [tensor], implied)


@expansion(
    "bufferization.strided-buffer-layout",
    release=21,
    reason="A `bufferization.buffer_layout` that is `strided<...>` becomes an affine map.",
    ops=["func.func"],
    example="""
        "func.func"() <{arg_attrs = [{bufferization.buffer_layout = strided<[2]>}],
            function_type = (tensor<4xf32>) -> (), sym_name = "f", sym_visibility = "private"}> ({
        }) : () -> ()
    """,
)
def strided_buffer_layout(op: ir.Op, rewriter: StepRewriter) -> None:
    def with_map(argument: ir.Attribute) -> ir.Attribute:
        if not isinstance(argument, ir.DictionaryAttr):
            return argument
        entries = tuple(
            (name, as_map(value) if name == _BUFFER_LAYOUT and isinstance(value, ir.StridedLayoutAttr) else value)
            for name, value in argument.entries
        )
        return replace(argument, entries=entries)

    if isinstance(arguments := op.attributes.get("arg_attrs"), ir.ArrayAttr):
        changed = ir.ArrayAttr(tuple(map(with_map, arguments.items)))
        if changed != arguments:
            op.attributes["arg_attrs"] = changed


EXPANSIONS: list[Step] = [
    alloc_tensor,
    unsigned_memory_space,
    copy_tensor,
    dealloc_to_memref,
    manual_deallocation,
    materialize_same_shape,
    tensor_type_of_buffer,
    strided_buffer_layout,
]
