"""The `llvm.loop` dictionary and its `#llvm.loopopts` become a `#llvm.loop_annotation`."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step
from irupgrade.dialects.llvm.parameters import is_llvm_attribute, llvm_attribute
from irupgrade.text.nodes.parameters import Parameters, parameters_of

# The `cf` ops hand their attributes on when they are lowered.
_BRANCHES = ("llvm.br", "llvm.cond_br", "cf.br", "cf.cond_br")
_OPTIONS = {
    "interleave_count": ("interleave", "count"),
    "disable_unroll": ("unroll", "disable"),
    "disable_licm": ("licm", "disable"),
    "disable_pipeline": ("pipeline", "disable"),
    "pipeline_initiation_interval": ("pipeline", "initiationinterval"),
}


def _transformations(options: ir.Attribute) -> Parameters:
    if not is_llvm_attribute(options, "loopopts"):
        raise ir.Malformed("its loop options are not a #llvm.loopopts")
    groups: dict[str, Parameters] = {}
    for option, [(value,)] in parameters_of(options).items():
        group, name = _OPTIONS[option]
        if value != "false":  # it asked for nothing, where `unroll = <disable = false>` asks for unrolling
            groups.setdefault(group, {})[name] = [(value,) if name == "disable" else (f"{value} : i32",)]
    return {group: [(llvm_attribute(f"loop_{group}", values),)] for group, values in groups.items()}


def _annotation(loop: ir.DictionaryAttr) -> ir.Attribute:
    entries = dict(loop.entries)
    parameters = _transformations(entries["options"]) if "options" in entries else {}
    if isinstance(groups := entries.get("parallel_access"), ir.ArrayAttr):
        parameters["parallelAccesses"] = [(group,) for group in groups.items]  # symbols, until the next step
    return llvm_attribute("loop_annotation", parameters)


@step(
    "llvm.loop-annotation",
    release=17,
    reason="A branch holds its loop's options in `loop_annotation`, and no longer in the dictionary `llvm.loop`.",
    ops=["llvm.*", "cf.*", "scf.*", "affine.for"],
    covers=["#llvm.loopopts"],
    back=NOTHING_TO_UNDO,
    example="""
        "llvm.func"() ({
          "llvm.br"()[^bb1] : () -> ()
        ^bb1:
          "llvm.br"()[^bb1] {llvm.loop = {options = #llvm.loopopts<disable_unroll = true>}} : () -> ()
        }) {function_type = !llvm.func<void ()>, sym_name = "spin"} : () -> ()
    """,
)
def loop_annotation(op: ir.Op, rewriter: StepRewriter) -> None:
    loop = op.attributes.pop("llvm.loop", None)
    if loop is None:
        return
    if op.name in _BRANCHES:
        op.attributes["loop_annotation"] = _annotation(loop) if isinstance(loop, ir.DictionaryAttr) else loop
    else:
        rewriter.warn(op, "its loop options are dropped, because only `br` and `cond_br` can hold them now")
