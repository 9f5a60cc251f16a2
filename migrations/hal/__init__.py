"""The history of IREE's hal dialect, as far as a compiler's input holds it: tensors at the boundary, and fences."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter
from irupgrade.chain.kept_text import KeptText
from irupgrade.chain.version import Version, inverted

_SIZES = "operandSegmentSizes"
_NO_FLAGS = ir.IntegerAttr(0, ir.I64)


def _has_storage() -> Blocked:
    return Blocked("it exports into given storage", "Say that with `hal.tensor.alias`, or export the model again.")


def _drop_storage(op: ir.Op, rewriter: StepRewriter) -> None:
    if _SIZES in op.attributes:
        if op.integers(_SIZES)[2]:
            raise _has_storage()
        del op.attributes[_SIZES]


def _add_no_storage(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.setdefault(_SIZES, ir.i32_array([1, len(op.operands) - 1, 0]))


def _refuse_storage_in_text(text: KeptText, rewriter: StepRewriter) -> None:
    if text.find(r"\binto\s*\(?\s*%"):
        raise _has_storage()


export_storage = Step(
    id="hal.export-storage",
    reason="`tensor.export` no longer takes storage to export into.",
    action=OnOps(("hal.tensor.export",), _drop_storage),
    back=_add_no_storage,
    in_kept_text=_refuse_storage_in_text,
    example="""
        %0 = "hal.tensor.export"(%x, %storage)
          {operandSegmentSizes = array<i32: 1, 0, 1>, source_encoding = tensor<4xf32>}
          : (tensor<4xf32>, !hal.buffer) -> !hal.buffer_view
    """,
)


def _widen_flags(op: ir.Op, rewriter: StepRewriter) -> None:
    flags = op.attributes.setdefault("flags", _NO_FLAGS)
    if isinstance(flags, ir.IntegerAttr) and flags.type == ir.I32:
        op.attributes["flags"] = ir.IntegerAttr(flags.value, ir.I64)


def _narrow_flags(op: ir.Op, rewriter: StepRewriter) -> None:
    flags = op.attributes.get("flags")
    if not isinstance(flags, ir.IntegerAttr) or flags.type != ir.I64:
        return
    if flags.value:
        raise Blocked("it has flags that the older form cannot express")
    if op.name == "hal.fence.create":
        op.attributes["flags"] = ir.IntegerAttr(0, ir.I32)
    else:
        del op.attributes["flags"]


def _add_flags_in_text(text: KeptText, rewriter: StepRewriter) -> None:
    if not text.find(r"\bflags\s*\(") and (found := text.find(r"\b(?:timeout_millis|at)\s*\([^()]*\)")):
        text.insert(found.end(), ' flags("None")')


fence_flags = Step(
    id="hal.fence-flags",
    reason="`fence.await` and `fence.join` take flags, and those of `fence.create` have 64 bits.",
    action=OnOps(("hal.fence.create", "hal.fence.await", "hal.fence.join"), _widen_flags),
    back=_narrow_flags,
    in_kept_text=_add_flags_in_text,
    example='%0 = "hal.fence.create"(%device) {flags = 0 : i32} : (!hal.device) -> !hal.fence',
)


def _add_no_offset(op: ir.Op, rewriter: StepRewriter) -> None:
    sizes = ir.integers_of(op.attributes.get(_SIZES)) or []
    if len(sizes) == 3:
        op.attributes[_SIZES] = ir.i32_array([*sizes, 0])


def _drop_offset(op: ir.Op, rewriter: StepRewriter) -> None:
    sizes = ir.integers_of(op.attributes.get(_SIZES)) or []
    if len(sizes) == 4:
        if sizes[3]:
            raise Blocked("it has a byte offset, which the older form cannot express")
        op.attributes[_SIZES] = ir.i32_array(sizes[:3])


import_offset = Step(
    id="hal.import-offset",
    reason="`tensor.import` has a fourth group of operands, for a byte offset.",
    action=OnOps(("hal.tensor.import",), _add_no_offset),
    back=_drop_offset,
    example="""
        %0 = "hal.tensor.import"(%view) {operandSegmentSizes = array<i32: 1, 0, 0>, target_encoding = tensor<4xf32>}
          : (!hal.buffer_view) -> tensor<4xf32>
    """,
)

VERSIONS = [
    Version(name="2023.7.25"),
    Version(name="2024.5.11", first_release=19, up=[export_storage], down=inverted([export_storage])),
    Version(name="2025.3.28", up=[fence_flags], down=inverted([fence_flags])),
    Version(name="2026.3.24", up=[import_offset], down=inverted([import_offset])),
]
