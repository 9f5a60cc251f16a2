"""Fast-math, overflow and `inbounds` flags, and the scope of a fence."""

import re

from irupgrade import ir
from irupgrade.chain import Everywhere, Step, StepRewriter, convert_attributes, step
from irupgrade.dialects.llvm.parameters import cases_of, is_llvm_attribute

_OVERFLOWING = ("llvm.add", "llvm.sub", "llvm.mul", "llvm.shl", "llvm.trunc")
_OVERFLOW_BITS = {"none": 0, "nsw": 1, "nuw": 2}
_INBOUNDS = ir.IntegerAttr(3, ir.I32)  # it implies `nusw`, which is the second bit


def _spell_none(node: ir.Node) -> ir.Attribute | None:
    match node:
        case ir.DialectAttr("llvm", (str(text),)) if re.fullmatch(r"fastmath\s*<\s*>", text):
            return ir.enum_attr("llvm", "fastmath", "none")
    return None


def _spell_nothing(node: ir.Node) -> ir.Attribute | None:
    is_none = is_llvm_attribute(node, "fastmath") and cases_of(node) == ["none"]
    return ir.enum_attr("llvm", "fastmath", "") if is_none else None


fastmath_none = Step(
    id="llvm.fastmath-none",
    release=16,
    reason="`#llvm.fastmath<>` is written `#llvm.fastmath<none>`.",
    action=Everywhere(_spell_none, only_with="llvm"),
    covers=("#llvm.fastmath", "flags", "value"),
    back=Everywhere(_spell_nothing, only_with="llvm"),
    in_checks=[(r"#llvm\.fastmath<>", "#llvm.fastmath<none>")],
    example='%0 = "llvm.fneg"(%x) {fastmathFlags = #llvm.fastmath<>} : (f32) -> f32',
)


def _state_empty_scope(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault("syncscope", ir.StringAttr(""))


@step(
    "llvm.fence-default-scope",
    release=17,
    as_is="understood",
    reason="A `fence` for the whole system has no `syncscope`, where it had an empty one.",
    ops=["llvm.fence"],
    back=_state_empty_scope,
    example='"llvm.fence"() {ordering = 7 : i64, syncscope = ""} : () -> ()',
)
def fence_default_scope(op: ir.Op, rewriter: StepRewriter) -> None:
    # An empty scope stays valid and means the same, so one that may have been written by choice is kept.
    if op.attributes.get("syncscope") == ir.StringAttr("") and rewriter.source.newest < rewriter.release:
        del op.attributes["syncscope"]


def _reassoc_alone(op: ir.Op, rewriter: StepRewriter) -> None:
    if "fastmathFlags" not in op.attributes:
        return
    flags = set(cases_of(op.attributes.pop("fastmathFlags")))
    op.attributes["reassoc"] = ir.bool_attr(bool(flags & {"reassoc", "fast"}))
    if flags - {"none", "reassoc"}:
        rewriter.warn(op, "its fast-math flags other than `reassoc` are dropped: they first appear in LLVM 18")


@step(
    "llvm.reduction-fastmath",
    release=18,
    landed=("2023-07-31", "2023-10-01"),
    reason="The `reassoc` of a floating-point reduction becomes one of its fast-math flags.",
    ops=["llvm.intr.vector.reduce.fadd", "llvm.intr.vector.reduce.fmul"],
    covers=["reassoc"],
    back=_reassoc_alone,
    example='%0 = "llvm.intr.vector.reduce.fadd"(%x, %v) <{reassoc = true}> : (f32, vector<4xf32>) -> f32',
)
def reduction_fastmath(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("reassoc", None) == ir.TRUE:
        op.attributes["fastmathFlags"] = ir.enum_attr("llvm", "fastmath", "reassoc")


def _overflow_number(flags: ir.Attribute) -> ir.Attribute | None:
    if not isinstance(flags, ir.DialectAttr) or flags.mnemonic != "overflow":
        return None
    names = set(re.findall(r"\w+", str(flags.body[0]))[1:])
    return ir.IntegerAttr(sum(_OVERFLOW_BITS[name] for name in names), ir.I32)


def _overflow_names(flags: ir.Attribute) -> ir.Attribute | None:
    if not isinstance(flags, ir.IntegerAttr):
        return None
    names = [name for name, bit in _OVERFLOW_BITS.items() if flags.value & bit]
    return ir.enum_attr("llvm", "overflow", ", ".join(names) or "none")


overflow_flags_number = Step(
    id="llvm.overflow-flags-number",
    release=21,
    landed=("2025-03-17", "2025-04-29"),
    as_is="understood",
    reason="Generic syntax shows `overflowFlags` as a number.",
    action=convert_attributes(_OVERFLOWING, ["overflowFlags"], _overflow_number),
    back=convert_attributes(_OVERFLOWING, ["overflowFlags"], _overflow_names),
    example='%0 = "llvm.add"(%x, %x) <{overflowFlags = #llvm.overflow<nsw, nuw>}> : (i32, i32) -> i32',
)


def _inbounds_alone(op: ir.Op, rewriter: StepRewriter) -> None:
    if "noWrapFlags" not in op.attributes:
        return
    flags = op.attribute("noWrapFlags", ir.IntegerAttr).value
    del op.attributes["noWrapFlags"]
    if flags & _INBOUNDS.value == _INBOUNDS.value:
        op.attributes["inbounds"] = ir.UNIT
    if flags not in (0, _INBOUNDS.value):
        rewriter.warn(op, "the hints `nusw` and `nuw` are dropped: they first appear in LLVM 21")


@step(
    "llvm.gep-no-wrap-flags",
    release=21,
    upstream="137272",
    landed=("2025-04-25", "2025-05-05"),
    reason="The `inbounds` of `getelementptr` becomes one of its `noWrapFlags`.",
    ops=["llvm.getelementptr"],
    covers=["inbounds"],
    back=_inbounds_alone,
    example="""
        %0 = "llvm.getelementptr"(%p) <{elem_type = f32, inbounds, rawConstantIndices = array<i32: 4>}>
            : (!llvm.ptr) -> !llvm.ptr
    """,
)
def gep_no_wrap_flags(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("inbounds", None):
        op.attributes["noWrapFlags"] = _INBOUNDS
