"""`conv_2d_ngchw_fgchw` indexed its filter by group first, against its name. It keeps the name and changes meaning."""

from irupgrade import ir
from irupgrade.chain import OnOps, StepRewriter, step

from .indexing import to_generic
from .structured import memoized_maps, shape_of

_OLD, _NEW = "linalg.conv_2d_ngchw_fgchw", "linalg.conv_2d_ngchw_gfchw"
_GROUP_LOOP = ir.Dim(1)


def _is_group_first(op: ir.Op) -> bool | None:
    """What the op itself shows of its filter's layout: by its cached maps, or by sizes that fit only one."""
    if maps := memoized_maps(op):
        return maps[1].results[0] == _GROUP_LOOP
    return _has_group_first_sizes(op)


def _has_group_first_sizes(op: ir.Op) -> bool | None:
    image, filter_, output = map(shape_of, op.operands)

    def fits(groups: int, filters: int) -> bool:
        same_sizes = ({groups, image[1], output[1]}, {filters, output[2]})
        return all(len(sizes - {ir.DYNAMIC}) <= 1 for sizes in same_sizes)

    group_first, group_second = fits(filter_[0], filter_[1]), fits(filter_[1], filter_[0])
    return None if group_first == group_second else group_first


def _example(filters: int) -> str:
    output = f"tensor<1x2x{filters}x3x3xf32>"
    return f"""
        %0 = "linalg.conv_2d_ngchw_fgchw"(%image, %filter, %init) ({{
        ^bb0(%x: f32, %y: f32, %out: f32):
          %product = "arith.mulf"(%x, %y) : (f32, f32) -> f32
          %sum = "arith.addf"(%out, %product) : (f32, f32) -> f32
          "linalg.yield"(%sum) : (f32) -> ()
        }}) {{operandSegmentSizes = array<i32: 2, 1>}}
          : (tensor<1x2x1x4x4xf32>, tensor<2x{filters}x1x2x2xf32>, {output}) -> {output}
    """


def _back_where_it_shows(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == _NEW:
        rewriter.rename(op, _OLD)
    elif _is_group_first(op) is False:
        to_generic(op, rewriter)


def _back_where_both_fit(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == _NEW and _has_group_first_sizes(op) is None:
        rewriter.rename(op, _OLD)
    elif op.name == _OLD and _is_group_first(op) is None:
        to_generic(op, rewriter)


@step(
    "linalg.group-first-filter",
    release=18,
    landed=("2023-11-29", "2023-12-08"),
    reason="A `conv_2d_ngchw_fgchw` whose sizes or cached maps put the group first is renamed `conv_2d_ngchw_gfchw`.",
    ops=[_OLD],
    back=OnOps((_OLD, _NEW), _back_where_it_shows),
    example=_example(filters=5),
)
def group_first_filter(op: ir.Op, rewriter: StepRewriter) -> None:
    if _is_group_first(op):
        rewriter.rename(op, _NEW)


@step(
    "linalg.fgchw-filter-layout",
    release=18,
    upstream="73855",
    landed=("2023-11-29", "2023-12-08"),
    reason="`conv_2d_ngchw_fgchw` swaps its filter's first two dimensions, and the old op is `conv_2d_ngchw_gfchw`.",
    ops=[_OLD],
    look_alike=True,
    same_change_as="linalg.group-first-filter",
    back=OnOps((_OLD, _NEW), _back_where_both_fit),
    example=_example(filters=2),
)
def fgchw_filter_layout(op: ir.Op, rewriter: StepRewriter) -> None:
    if _is_group_first(op) is None:
        rewriter.rename(op, _NEW)
