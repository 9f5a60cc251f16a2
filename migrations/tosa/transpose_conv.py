"""`transpose_conv2d`, whose `out_pad` changes its length, its sign and what it must add up to."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, step

from .emitter import Emitter, wrap_result
from .quantization_info import zero_points
from .tensors import Shape, dims_of, first_known, is_float, read_sizes, with_shape, written_sizes

_OPS = ("tosa.transpose_conv2d",)


def _result_dims(op: ir.Op) -> Shape:
    dims = dims_of(op.result, 4)
    stated = read_sizes(op.integers("out_shape")) if "out_shape" in op.attributes else ()
    return tuple(map(first_known, dims, stated)) if len(stated) == len(dims) else dims


def _total_padding(op: ir.Op, axis: int) -> int | None:
    """How much larger the result is than the area that the input reaches, along the height (0) or the width (1)."""
    size, kernel = (dims_of(operand, 4)[axis + 1] for operand in op.operands[:2])
    result = _result_dims(op)[axis + 1]
    if ir.DYNAMIC in (size, kernel, result):
        return None
    return result - ((size - 1) * op.integers("stride")[axis] + kernel)


def _state_dilation(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault("dilation", ir.integer_list([1, 1]))


@step(
    "tosa.transpose-conv-dilation",
    release=15,
    upstream="D127332",
    reason="`transpose_conv2d` loses its `dilation`, so a dilated filter is spread out with zeros.",
    ops=_OPS,
    covers=["dilation"],
    back=_state_dilation,
    example="""
        %0 = "tosa.transpose_conv2d"(%x, %w, %b) {dilation = [2, 2], out_pad = [0, 0], out_shape = [1, 5, 5, 1],
            stride = [1, 1]} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x5x5x1xf32>
    """,
)
def transpose_conv_dilation(op: ir.Op, rewriter: StepRewriter) -> None:
    if not isinstance(op.attributes.get("dilation"), ir.ArrayAttr):
        return
    down, across = op.integers("dilation")
    if (down, across) != (1, 1):
        outputs, height, width, inputs = dims = dims_of(op.operands[1], 4)
        if ir.DYNAMIC in dims:
            raise Blocked("it dilates a filter of unknown size", "Give the filter a static shape.")
        emit = Emitter.before(op, rewriter)
        taps = (outputs, height, 1, width, 1, inputs)
        gaps = [0, 0, 0, 0, 0, down - 1, 0, 0, 0, across - 1, 0, 0]
        zero = 0 if is_float(op.operands[1]) else zero_points(op)[1]
        spread = emit.pad(emit.reshape(op.operands[1], taps), taps, gaps, zero)
        spread = emit.reshape(spread, (outputs, height * down, width * across, inputs))
        size = (outputs, (height - 1) * down + 1, (width - 1) * across + 1, inputs)
        op.operands[1] = emit.slice(spread, [0, 0, 0, 0], size)
    del op.attributes["dilation"]


def _leading_pads(op: ir.Op, rewriter: StepRewriter) -> None:
    pads = op.integers("out_pad")
    if len(pads) != 4:
        return
    if any(pads[1::2]) and ir.DYNAMIC in _result_dims(op)[1:3]:
        raise Blocked("it crops the bottom or the right of a result of unknown size", "Give it a static shape.")
    op.attributes["out_pad"] = ir.integer_list(pads[::2])


@step(
    "tosa.transpose-conv-four-pads",
    release=15,
    upstream="D127332",
    reason="The `out_pad` of `transpose_conv2d` gains the bottom and the right.",
    ops=_OPS,
    covers=["out_pad"],
    back=_leading_pads,
    example="""
        %0 = "tosa.transpose_conv2d"(%x, %w, %b) {dilation = [1, 1], out_pad = [1, 0], out_shape = [1, 5, 6, 1],
            stride = [2, 2]} : (tensor<1x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x5x6x1xf32>
    """,
)
def transpose_conv_four_pads(op: ir.Op, rewriter: StepRewriter) -> None:
    leading = op.integers("out_pad")
    if len(leading) != 2:
        return
    crops = []
    for axis, crop in enumerate(leading):
        total = _total_padding(op, axis)
        crops += [crop, 0 if total is None else -total - crop]
    op.attributes["out_pad"] = ir.integer_list(crops)


def _adds_up(op: ir.Op, axis: int, sign: int) -> bool:
    """Whether the amounts of one axis give the result's size when they add (1) or when they crop (-1)."""
    amount = sum(op.integers("out_pad")[2 * axis : 2 * axis + 2])
    return amount != 0 and sign * amount == _total_padding(op, axis)


def _change_sign(op: ir.Op, rewriter: StepRewriter) -> None:
    if "out_shape" not in op.attributes:
        return
    pads, source = op.integers("out_pad"), rewriter.source
    if isinstance(op.attributes["out_pad"], ir.ArrayAttr):
        # The list became a dense array in the same release. A build between the two changes has amounts that add up.
        may_be_new = source.has_changes_of(rewriter.release) is not False
        crops = [not (may_be_new and (_adds_up(op, 0, 1) or _adds_up(op, 1, 1)))] * 2
    else:
        # TensorFlow, which builds on commits between releases, went on writing crops.
        crops = [source.oldest != source.newest and _adds_up(op, axis, -1) for axis in (0, 1)]
        if any(crop and pads[2 * axis] for axis, crop in enumerate(crops)):
            rewriter.warn(op, "its `out_pad` adds up only as a crop, which TensorFlow writes, and is taken as one")
    op.attributes["out_pad"] = ir.i64_array(-pad if crops[at // 2] else pad for at, pad in enumerate(pads))


def _pads_as_crops(op: ir.Op, rewriter: StepRewriter) -> None:
    pads, strides = op.integers("out_pad"), op.integers("stride")
    is_cropping = _adds_up(op, 0, -1) or _adds_up(op, 1, -1)
    if len(pads) != 4 or (is_cropping and not rewriter.source.has_changes_of(rewriter.release)):
        return
    if max(strides) > 1:
        # The old lowering slices the result from one whose kernel is rounded up to a multiple of the stride.
        kernels = dims_of(op.operands[1], 4)[1:3]
        spare = [0 if size == ir.DYNAMIC else -size % stride for size, stride in zip(kernels, strides, strict=True)]
        if max(pads[::2]) > 0 or pads[1] > spare[0] or pads[3] > spare[1]:
            raise Blocked("it pads its result, which before LLVM 16 it can only crop", "Use a separate `tosa.pad`.")
    op.attributes["out_pad"] = ir.integer_list(-pad for pad in pads)


transpose_conv_pad_sign = Step(
    id="tosa.transpose-conv-pad-sign",
    release=16,
    reason="The `out_pad` of `transpose_conv2d` adds to the result, where it used to crop it.",
    action=OnOps(_OPS, _change_sign),
    lingers=True,
    back=_pads_as_crops,
    example="""
        %0 = "tosa.transpose_conv2d"(%x, %w, %b) {out_pad = [1, 1, 0, 1], out_shape = [1, 5, 6, 1], stride = [2, 2]}
            : (tensor<1x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x5x6x1xf32>
    """,
)


def _exact_pads(op: ir.Op, rewriter: StepRewriter) -> list[int]:
    """Only the top and the left were ever read: the result's shape decided the rest."""
    pads = op.integers("out_pad")
    if any(pads[2 * axis] > 0 and _adds_up(op, axis, -1) for axis in (0, 1)):
        rewriter.warn(
            op,
            f"its `out_pad` adds up only as a crop, but still pads, as it does in {rewriter.source}; "
            "if TensorFlow wrote it, upgrade the exported file without --from",
        )
    for axis in (0, 1):
        if (total := _total_padding(op, axis)) is not None:
            pads[2 * axis + 1] = total - pads[2 * axis]
    return pads


def _crop_separately(op: ir.Op, rewriter: StepRewriter, pads: list[int]) -> None:
    """Less than a whole kernel may be cropped from each side, so a `slice` takes what is beyond that."""
    kernels = dims_of(op.operands[1], 4)[1:3]
    beyond = [
        0 if kernels[at // 2] == ir.DYNAMIC else max(0, 1 - kernels[at // 2] - pad) for at, pad in enumerate(pads)
    ]
    if not any(beyond):
        return
    batch, height, width, channels = dims = _result_dims(op)
    if ir.DYNAMIC in (height, width):
        raise Blocked("it crops a whole kernel or more from a result of unknown size", "Give it a static shape.")
    pads[:] = [pad + extra for pad, extra in zip(pads, beyond, strict=True)]
    larger = with_shape(op.result, (batch, height + sum(beyond[:2]), width + sum(beyond[2:]), channels))
    wrap_result(op, rewriter, larger, lambda emit, value: emit.slice(value, [0, beyond[0], beyond[2], 0], dims))


def _state_out_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault("out_shape", ir.i64_array(written_sizes(dims_of(op.result, 4))))


@step(
    "tosa.transpose-conv-out-shape",
    release=21,
    upstream="129133",
    landed=("2025-02-28", "2025-03-03"),
    reason="`transpose_conv2d` loses `out_shape`, and its `out_pad` must add up to the result's shape.",
    ops=_OPS,
    covers=["out_shape"],
    back=_state_out_shape,
    example="""
        %0 = "tosa.transpose_conv2d"(%x, %w, %b) <{acc_type = f32, out_pad = array<i64: 0, 1, 0, 1>,
            out_shape = array<i64: 1, 6, 6, 1>, stride = array<i64: 2, 2>}>
            : (tensor<1x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
    """,
)
def transpose_conv_out_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    pads = _exact_pads(op, rewriter)
    _crop_separately(op, rewriter, pads)
    op.attributes["out_pad"] = ir.i64_array(pads)
    op.attributes.pop("out_shape", None)
