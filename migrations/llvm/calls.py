"""What a call has to say about its callee, and operand bundles."""

from irupgrade import ir
from irupgrade.chain import Blocked, OnModule, Step, StepRewriter, add_attributes, rename_attributes, step
from irupgrade.dialects.llvm.types import as_signature, pointee_of

from .symbols import CALLS, Functions, name_of

_NO_BUNDLES = ir.i32_array([])
_C_CONVENTION = ir.enum_attr("llvm", "cconv", "ccc")
_LOCAL_LINKAGES = [ir.enum_attr("llvm", "linkage", name) for name in ("private", "internal")]


def _is_variadic(type: ir.Attribute | None) -> bool:
    signature = as_signature(type.value) if isinstance(type, ir.TypeAttr) else None
    return bool(signature and signature.is_variadic)


def _record_variadic_callees(rewriter: StepRewriter) -> None:
    functions = Functions(rewriter)
    for call in rewriter.ops(*CALLS):
        type = None
        if callee := functions.referred_to(call, "callee"):
            type = callee.attributes.get("function_type")
        elif "callee" not in call.attributes and call.operands and (pointee := pointee_of(call.operands[0].type)):
            type = ir.TypeAttr(pointee)
        if type and _is_variadic(type) and "var_callee_type" not in call.attributes:
            call.attributes.setdefault("callee_type", type)


def _forget_callee_type(op: ir.Op, rewriter: StepRewriter) -> None:
    if "callee" not in op.attributes and _is_variadic(op.attributes.get("callee_type")):
        raise Blocked("before LLVM 18 a variadic function cannot be called through a pointer", "Call it by its name.")
    op.attributes.pop("callee_type", None)


variadic_callee_type = Step(
    id="llvm.variadic-callee-type",
    release=18,
    upstream="67274",
    landed="2023-09-28",
    reason="A call of a variadic function states that function's type.",
    action=OnModule(CALLS, _record_variadic_callees),
    back=_forget_callee_type,
    example="""
        "llvm.func"() <{function_type = !llvm.func<void (i32, ...)>, sym_name = "log"}> ({
        ^entry(%x: i32):
          "llvm.call"(%x, %x) <{callee = @log}> : (i32, i32) -> ()
          "llvm.return"() : () -> ()
        }) : () -> ()
    """,
)


def _copy_conventions(rewriter: StepRewriter) -> None:
    functions, calls_unknown = Functions(rewriter), False
    for call in rewriter.ops(*CALLS):
        if "CConv" in call.attributes:
            continue
        address = call.operands[0].defining_op if "callee" not in call.attributes and call.operands else None
        callee = functions.referred_to(address, "global_name") if address else functions.referred_to(call, "callee")
        calls_unknown |= callee is None
        if callee and (convention := _special_convention(callee)):
            call.attributes["CConv"] = convention
    for address in rewriter.ops("llvm.mlir.addressof") if calls_unknown else ():
        if (function := functions.referred_to(address, "global_name")) and _special_convention(function):
            rewriter.warn(address, f"calls through a pointer use the C convention, which @{name_of(function)} does not")


def _special_convention(function: ir.Op) -> ir.Attribute | None:
    convention = function.attributes.get("CConv")
    return None if convention == _C_CONVENTION else convention


def _use_c_convention(rewriter: StepRewriter) -> None:
    """Calls could only use that one. A function that is just called from here may change; other calls block."""
    functions = Functions(rewriter)
    exposed = {functions.referred_to(address, "global_name") for address in rewriter.ops("llvm.mlir.addressof")}
    for call in filter(_special_convention, rewriter.ops(*CALLS)):
        callee = functions.referred_to(call, "callee")
        if callee and callee not in exposed and callee.attributes.get("linkage") in _LOCAL_LINKAGES:
            del call.attributes["CConv"]
            callee.attributes.pop("CConv", None)


call_convention = Step(
    id="llvm.call-convention",
    release=18,
    upstream="71319",
    landed="2023-11-06",
    as_is="misread",
    reason="A call states its calling convention, and is undefined unless that is the callee's.",
    action=OnModule(CALLS, _copy_conventions),
    back=OnModule(CALLS, _use_c_convention),
    example="""
        "llvm.func"() <{CConv = #llvm.cconv<fastcc>, function_type = !llvm.func<void ()>,
            linkage = #llvm.linkage<internal>, sym_name = "f"}> ({
          "llvm.call"() <{callee = @f}> : () -> ()
          "llvm.return"() : () -> ()
        }) : () -> ()
    """,
)


@step(
    "llvm.var-callee-type",
    release=19,
    upstream="99293",
    landed=("2024-07-22", "2024-07-23"),
    reason="`callee_type` becomes `var_callee_type`, and is only for variadic callees.",
    ops=CALLS,
    covers=["callee_type"],
    back=rename_attributes(CALLS, {"var_callee_type": "callee_type"}),
    example='"llvm.call"(%f, %x) <{callee_type = !llvm.func<void (...)>}> : (!llvm.ptr, i32) -> ()',
)
def var_callee_type(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.attributes.pop("callee_type", None)
    if type and _is_variadic(type):
        op.attributes.setdefault("var_callee_type", type)


def _without_bundles(op: ir.Op, rewriter: StepRewriter) -> None:
    if "op_bundle_sizes" not in op.attributes:
        return
    if op.integers("op_bundle_sizes"):
        raise Blocked("operand bundles first appear in LLVM 20", "Name a target from LLVM 20 on.")
    del op.attributes["op_bundle_sizes"]
    op.attributes.pop("op_bundle_tags", None)
    if op.name == "llvm.invoke":
        rewriter.set_segments(op, rewriter.segments(op)[:3])
    else:
        rewriter.drop_segments(op)


@step(
    "llvm.operand-bundles",
    release=20,
    upstream="108933",
    landed=("2024-09-17", "2025-01-29"),
    reason="Calls take operand bundles, and state their sizes even if there are none.",
    ops=[*CALLS, "llvm.call_intrinsic"],
    covers=["segments", "op_bundle_sizes"],
    back=_without_bundles,
    example='%0 = "llvm.call"(%f, %x) : (!llvm.ptr, i32) -> i32',
)
def operand_bundles(op: ir.Op, rewriter: StepRewriter) -> None:
    if ir.integers_of(op.attributes.setdefault("op_bundle_sizes", _NO_BUNDLES)):
        return
    groups = rewriter.segments(op)[:3] if op.name == "llvm.invoke" else [op.operands]
    rewriter.set_segments(op, [*groups, []])


def _assume_only_the_condition(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.pop("op_bundle_tags", None)
    if ir.integers_of(op.attributes.pop("op_bundle_sizes", None)):
        del op.operands[1:]
        rewriter.warn(op, "what its operand bundles assume is dropped: they first appear in LLVM 20")


assume_bundles = Step(
    id="llvm.assume-bundles",
    release=20,
    upstream="112143",
    landed=("2024-10-14", "2025-01-29"),
    reason="`intr.assume` takes operand bundles, and states their sizes even if there are none.",
    action=add_attributes(["llvm.intr.assume"], {"op_bundle_sizes": _NO_BUNDLES}),
    back=_assume_only_the_condition,
    example='"llvm.intr.assume"(%c) : (i1) -> ()',
)
