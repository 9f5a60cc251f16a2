"""Attributes of functions and calls that an older release does not declare."""

from irupgrade import ir
from irupgrade.chain import Blocked, OnModule, Step, StepRewriter, expansion
from irupgrade.dialects.llvm.parameters import cases_of, string_of
from irupgrade.text.nodes.parameters import arguments_of

from .functions import declaration, pass_through
from .parameter_attributes import FUNCTIONS, convert_each, llvm_names
from .symbols import CALLS, Functions, called_name

# By release: attributes of `llvm.func`, and their names in LLVM IR.
_PASSED_THROUGH = {
    23: {
        **{name: name for name in ("cold", "hot", "minsize", "nocallback", "noduplicate", "noreturn", "optsize")},
        **{name: name for name in ("returns_twice", "no_caller_saved_registers")},
        **{name: name.replace("_", "-") for name in ("save_reg_params", "zero_call_used_regs")},
    },
    22: {"inline_hint": "inlinehint"},
    21: {
        **{name: name.replace("_", "-") for name in ("instrument_function_entry", "instrument_function_exit")},
        **{name: name.replace("_", "-") for name in ("prefer_vector_width", "reciprocal_estimates")},
        "uwtable_kind": "uwtable",
    },
    19: {
        **{name: name.replace("_", "") for name in ("always_inline", "convergent", "no_inline", "no_unwind")},
        **{name: name.replace("_", "-") for name in ("denormal_fp_math", "denormal_fp_math_f32", "fp_contract")},
        **{name: name.replace("_", "-") for name in ("approx_func_fp_math", "unsafe_fp_math", "tune_cpu")},
        **{f"no_{each}_fp_math": f"no-{each.replace('_', '-')}-fp-math" for each in ("infs", "nans", "signed_zeros")},
        "optimize_none": "optnone",
        "will_return": "willreturn",
    },
    18: {name: name.replace("_", "-") for name in ("frame_pointer", "target_cpu", "target_features")},
}
_UNWIND_TABLES = {"none": "0", "sync": "1", "async": "2"}
# Module flags that only describe how the module was compiled.
_DESCRIPTIVE_FLAGS = (
    "wchar_size",
    "PIC Level",
    "PIE Level",
    "uwtable",
    "frame-pointer",
    "Dwarf Version",
    "Debug Info Version",
)
_OF_THE_ABI = llvm_names("alignstack byref byval elementtype inalloca inreg nest preallocated signext sret zeroext")


def _as_text(value: ir.Attribute) -> str:
    if isinstance(value, ir.StringAttr):
        return value.value
    if not isinstance(value, ir.DialectAttr):
        return "true" if value == ir.TRUE else "false"
    if value.mnemonic == "target_features":
        parts = [f'"{each.value}"' if isinstance(each, ir.StringAttr) else str(each) for each in value.body]
        return ",".join("".join(parts).split('"')[1::2])
    case = cases_of(value)[-1]
    return _UNWIND_TABLES[case] if value.mnemonic == "uwtableKind" else case


def _passing_through(release: int, example: str) -> Step:
    @expansion(
        f"llvm.function-attributes-of-{release}",
        release=release,
        reason=f"The attributes that `llvm.func` gained in LLVM {release} are passed through to LLVM IR by name.",
        ops=["llvm.func"],
        example=declaration(example),
    )
    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        for name, key in _PASSED_THROUGH[release].items():
            if name in rewriter.target.inherent_names.get(op.name, ()):
                continue
            if (value := op.attributes.pop(name, None)) == ir.UNIT:
                pass_through(op, [ir.StringAttr(key)])
            elif value and (key, text := _as_text(value)) != ("uwtable", "0"):
                pass_through(op, [ir.ArrayAttr((ir.StringAttr(key), ir.StringAttr(text)))])

    return rewrite


def _parameter_attributes(op: ir.Op) -> set[tuple[str, int, str]]:
    return {
        (side, at, name)
        for side in ("arg_attrs", "res_attrs")
        if isinstance(listed := op.attributes.get(side), ir.ArrayAttr)
        for at, own in enumerate(listed.items)
        if isinstance(own, ir.DictionaryAttr)
        for name, _ in own.entries
    }


def _leave_to_callees(rewriter: StepRewriter) -> None:
    """LLVM takes those of a named callee for the call's own. What the callee does not repeat stays, and blocks."""
    functions = Functions(rewriter)
    for call in rewriter.ops(*CALLS, "llvm.call_intrinsic"):
        callee = functions.referred_to(call, "callee")
        own = _parameter_attributes(call) - (_parameter_attributes(callee) if callee else set())
        if _OF_THE_ABI.isdisjoint(name for _, _, name in own):
            call.attributes.pop("arg_attrs", None)
            call.attributes.pop("res_attrs", None)
            if own:
                rewriter.warn(call, f"the hints on the arguments and result of `{called_name(call)}` are dropped")


call_parameter_attributes = Step(
    id="llvm.call-parameter-attributes",
    release=21,
    reason="A call leaves out the attributes of its arguments that are hints, or that its callee has too.",
    action=OnModule((*CALLS, "llvm.call_intrinsic"), _leave_to_callees),
    example="""
        "llvm.call"(%f, %x) <{arg_attrs = [{llvm.noundef}], op_bundle_sizes = array<i32>,
            operandSegmentSizes = array<i32: 2, 0>}> : (!llvm.ptr, i32) -> ()
    """,
    is_only_down=True,
)


@expansion(
    "llvm.memory-intrinsic-hints",
    release=22,
    reason="`intr.memcpy` and its kin leave out the attributes of their arguments, which are hints.",
    ops=["llvm.intr.mem*", "llvm.intr.masked.*"],
    example="""
        "llvm.intr.memset"(%p, %x, %n) <{arg_attrs = [{llvm.align = 8}, {}, {}], isVolatile = false}>
            : (!llvm.ptr, i8, i64) -> ()
    """,
)
def memory_intrinsic_hints(op: ir.Op, rewriter: StepRewriter) -> None:
    if _parameter_attributes(op):
        rewriter.warn(op, "the hints on its arguments are dropped: they first appear in LLVM 22")
    op.attributes.pop("arg_attrs", None)
    op.attributes.pop("res_attrs", None)


@expansion(
    "llvm.parameter-ranges",
    release=20,
    reason="The hint `llvm.range` of an argument or a result is left out.",
    ops=FUNCTIONS,
    example="""
        "llvm.func"() <{arg_attrs = [{llvm.range = #llvm.constant_range<i32, 0, 8>}],
            function_type = !llvm.func<void (i32)>, sym_name = "f"}> ({}) : () -> ()
    """,
)
def parameter_ranges(op: ir.Op, rewriter: StepRewriter) -> None:
    for side in {side for side, _, name in _parameter_attributes(op) if name == "llvm.range"}:
        convert_each(op, side, lambda name, value, _: None if name == "llvm.range" else value)
        rewriter.warn(op, "the hint `llvm.range` is dropped: it first appears in LLVM 20")


@expansion(
    "llvm.tail-call-hint",
    release=19,
    reason="A call that only may be a tail call is a plain one.",
    ops=["llvm.call"],
    example='"llvm.call"(%f) <{TailCallKind = #llvm.tailcallkind<tail>}> : (!llvm.ptr) -> ()',
)
def tail_call_hint(op: ir.Op, rewriter: StepRewriter) -> None:
    if cases_of(op.attributes.get("TailCallKind", ir.UNIT)) == ["tail"]:
        del op.attributes["TailCallKind"]
        rewriter.warn(op, "the hint `tail` is dropped: it first appears in LLVM 19")


@expansion(
    "llvm.refuse-unexported-parameter-attributes",
    release=16,
    reason="A function is refused if how it takes its arguments would be lost on export.",
    ops=["llvm.func"],
    example="""
        "llvm.func"() ({}) {arg_attrs = [{llvm.signext}], function_type = !llvm.func<void (i8)>, sym_name = "f"}
            : () -> ()
    """,
)
def refuse_unexported_parameter_attributes(op: ir.Op, rewriter: StepRewriter) -> None:
    names = {name for _, _, name in _parameter_attributes(op)}
    exported = llvm_names("byval sret") if op.regions[0].blocks else frozenset()
    if lost := sorted(names & _OF_THE_ABI - exported):
        raise Blocked(f"before LLVM 16 its `{lost[0]}` is ignored on export", "Name a target from LLVM 16 on.")


@expansion(
    "llvm.descriptive-module-flags",
    release=21,
    reason="Module flags are left out if no result depends on any of them.",
    ops=["llvm.module_flags"],
    example="""
        "builtin.module"() ({
          "llvm.module_flags"() <{flags = [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]}> : () -> ()
        }) : () -> ()
    """,
)
def descriptive_module_flags(op: ir.Op, rewriter: StepRewriter) -> None:
    flags = op.attribute("flags", ir.ArrayAttr).items
    keys = [string_of(arguments_of(each)[1:2]) if isinstance(each, ir.DialectAttr) else None for each in flags]
    if all(key in _DESCRIPTIVE_FLAGS for key in keys):
        rewriter.warn(op, "these flags are dropped: they first appear in LLVM 21")
        rewriter.erase(op)


NEWER_ATTRIBUTES = [
    descriptive_module_flags,
    _passing_through(23, "noreturn"),
    _passing_through(22, "inline_hint"),
    _passing_through(21, "uwtable_kind = #llvm.uwtableKind<async>"),
    _passing_through(19, "no_unwind, unsafe_fp_math = true"),
    _passing_through(18, 'frame_pointer = #llvm.framePointerKind<"non-leaf">'),
    call_parameter_attributes,
    memory_intrinsic_hints,
    parameter_ranges,
    tail_call_hint,
    refuse_unexported_parameter_attributes,
]
