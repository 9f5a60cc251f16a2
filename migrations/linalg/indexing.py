"""The indexing maps that the name of a structured op stands for."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.chain import StepRewriter
from irupgrade.schema import op_history

from .structured import elementwise_maps, generalize

# A letter for each loop that indexes an operand. The last operand is the output.
_CONTRACTIONS = {
    "dot": "k,k,",
    "matvec": "mk,k,m",
    "vecmat": "k,kn,n",
    "matmul": "mk,kn,mn",
    "matmul_unsigned": "mk,kn,mn",
    "matmul_transpose_a": "km,kn,mn",
    "matmul_transpose_b": "mk,nk,mn",
    "quantized_matmul": "mk,kn,,,mn",
    "mmt4d": "MKmk,NKnk,MNmn",
    "batch_matvec": "bmk,bk,bm",
    "batch_vecmat": "bk,bkn,bn",
    "batch_matmul": "bmk,bkn,bmn",
    "batch_matmul_transpose_a": "bkm,bkn,bmn",
    "batch_matmul_transpose_b": "bmk,bnk,bmn",
    "quantized_batch_matmul": "bmk,bkn,,,bmn",
    "batch_mmt4d": "bMKmk,bNKnk,bMNmn",
    "batch_reduce_matmul": "bmk,bkn,mn",
}
_FIRST_WITH_TRUE_FGCHW = 18  # before it, the op of that name had the group first
_SPATIAL = "dhw"
_PLAIN_CONVOLUTION = re.compile(r"conv_(\d)d")
_CONVOLUTION = re.compile(r"(depthwise_)?conv_\dd_([a-z]+)_([a-z]+)(_q)?")
_POOLING = re.compile(r"pooling_([a-z]+)_\w+")

_IMPLYING = ("strides", "dilations", "cast", "fun", "kind")
"""The attributes that a generic's maps and body make redundant."""


def to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    """For a named op with `ins` and `outs`."""
    stated = op.attributes.get("indexing_maps") if _states_maps(op, rewriter.release) else None
    items = stated.items if isinstance(stated, ir.ArrayAttr) else ()
    maps = [each for each in items if isinstance(each, ir.AffineMapAttr)] or implied_maps(op, rewriter.release)
    if len(maps) != len(op.operands):
        raise ir.Malformed("it has not one indexing map for each operand")
    generalize(op, rewriter, maps, *_IMPLYING)


def _states_maps(op: ir.Op, release: int) -> bool:
    """On any other op, an attribute of that name is a mere annotation."""
    shape = op_history(op.name).get(release)
    return shape is not None and "indexing_maps" in shape.field_names


def implied_maps(op: ir.Op, release: int) -> list[ir.AffineMapAttr]:
    name = op.name.removeprefix("linalg.")
    if name == "conv_2d_ngchw_fgchw" and release < _FIRST_WITH_TRUE_FGCHW:
        name = "conv_2d_ngchw_gfchw"
    if name in _CONTRACTIONS:
        return _contraction_maps(name)
    if found := _PLAIN_CONVOLUTION.fullmatch(name):
        layout = _SPATIAL[-int(found[1]) :]
        return _window_maps(op, layout, layout, layout)
    if found := _CONVOLUTION.fullmatch(name):
        is_depthwise, image, window = found[1], found[2], found[3]
        output = image + "m" * window.count("m") if is_depthwise else image.replace("c", "f")
        return _window_maps(op, image, window, output)
    if found := _POOLING.fullmatch(name):
        return _window_maps(op, found[1], "".join(each for each in found[1] if each in _SPATIAL), found[1])
    return elementwise_maps(op)


def _contraction_maps(name: str) -> list[ir.AffineMapAttr]:
    operands = _CONTRACTIONS[name].split(",")
    loops = sorted(set("".join(operands)), key="bMNKmnk".index)
    return [ir.AffineMapAttr.selecting(len(loops), map(loops.index, each)) for each in operands]


def _window_maps(op: ir.Op, image: str, window: str, output: str) -> list[ir.AffineMapAttr]:
    """From the layouts in the name of a convolution or a pooling. A capital is a loop within the window."""
    window = "".join(each.upper() if each in _SPATIAL else each for each in window)
    loops = list(dict.fromkeys(output + window))
    spatial = [each for each in image if each in _SPATIAL]
    strides, dilations = (
        dict(zip(spatial, ir.integers_of(op.attributes.get(name)) or [1] * len(spatial), strict=True))
        for name in ("strides", "dilations")
    )

    def scaled(loop: str, factor: int) -> ir.AffineExpr:
        return ir.Dim(loops.index(loop)) if factor == 1 else ir.Binary("*", ir.Dim(loops.index(loop)), factor)

    positions = [
        ir.Binary("+", scaled(each, strides[each]), scaled(each.upper(), dilations[each]))
        if each in spatial
        else scaled(each, 1)
        for each in image
    ]
    zero_points = [""] * (len(op.operands) - 3)
    others = [ir.AffineMapAttr.selecting(len(loops), map(loops.index, each)) for each in (window, *zero_points, output)]
    return [ir.AffineMapAttr(len(loops), 0, tuple(positions)), *others]
