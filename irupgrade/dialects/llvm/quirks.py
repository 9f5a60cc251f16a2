"""What the core has to know of the llvm dialect, and its schema does not say."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.revisions import OLDEST
from irupgrade.schema.quirks import Quirks

from .parameters import readable_body
from .types import is_same_llvm_type, scalar_of

UNSTATED: dict[str, ir.Attribute] = {
    "linkage": ir.enum_attr("llvm", "linkage", "external"),
    "CConv": ir.enum_attr("llvm", "cconv", "ccc"),
    "TailCallKind": ir.enum_attr("llvm", "tailcallkind", "none"),
    "tail_call_kind": ir.enum_attr("llvm", "tailcallkind", "none"),
    "locationExpr": ir.enum_attr("llvm", "di_expression", ""),
    "visibility_": ir.IntegerAttr(0, ir.I64),
    "unnamed_addr": ir.IntegerAttr(0, ir.I64),
}

_NATIVE_EXAMPLES = {
    "llvm.getelementptr": """
        %p = "llvm.mlir.zero"() : () -> !llvm.ptr
        %0 = "llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32: 1>}> {NAME}
            : (!llvm.ptr) -> !llvm.ptr
    """,
}
_FIRST_IN_CPP = dict.fromkeys(("!array", "!func", "!ppc_fp128", "!ptr", "!struct", "!vec"), OLDEST)
_PROMISES = """
    access_groups alias_scopes allocsize dereferenceable fastmathFlags ignore_denormal_mode inbounds inrange invariant
    invariantGroup isDisjoint isExact memory_effects no_unwind noalias_scopes nocallback nonNeg noreturn noundef
    overflowFlags range tbaa uniform_work_group_size unnamed_addr vscale_range weak will_return
"""
_ADVICE = """
    always_inline branch_weights builtin cold dbg_expr function_entry_count hot inline_hint minsize modular_format
    no_inline nontemporal optsize sample_profile_suffix_elision_policy use_sample_profile vec_type_hint
    work_group_size_hint
"""
_LAST_WITH_TIGHT_ARRAYS = 15
_TIGHT_ARRAY = re.compile(r'(?:[^"]|"(?:[^"\\]|\\.)*")*?\barray\s*<\s*\d+\s*x\w')  # as in `array<4xf32>`


class LlvmQuirks(Quirks):
    defers_unknown_ops = True  # until the export to LLVM IR
    implied_attributes = UNSTATED
    hints = (*_PROMISES.split(), *_ADVICE.split())
    first_in_cpp = _FIRST_IN_CPP
    native_examples = _NATIVE_EXAMPLES

    def element_type(self, type: ir.DialectType) -> ir.Type:
        return scalar_of(type)

    def readable_body(self, attribute: ir.DialectAttr) -> ir.Body:
        return readable_body(attribute)

    def last_release_to_read(self, type: ir.DialectType) -> int | None:
        is_tight = any(isinstance(part, str) and _TIGHT_ARRAY.match(part) for part in type.body)
        return _LAST_WITH_TIGHT_ARRAYS if is_tight else None

    def is_same_type(self, one: ir.DialectType, other: ir.DialectType) -> bool:
        return is_same_llvm_type(one, other)
