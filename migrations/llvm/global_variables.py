"""Globals, and the lists of functions that run before and after `main`."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step
from irupgrade.dialects.llvm.types import is_llvm

_GENERAL_DYNAMIC = ir.IntegerAttr(1)


@step(
    "llvm.target-type-initializer",
    release=18,
    reason="A global of a target extension type is initialized with `mlir.zero`, and not with the integer 0.",
    ops=["llvm.mlir.global"],
    example="""
        "llvm.mlir.global"() <{global_type = !llvm.target<"spirv.DeviceEvent">, linkage = #llvm.linkage<external>,
            sym_name = "event", value = 0 : i64}> ({}) : () -> ()
    """,
)
def target_type_initializer(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.attribute("global_type", ir.TypeAttr).value
    if is_llvm(type, "target") and isinstance(op.attributes.get("value"), ir.IntegerAttr):
        del op.attributes["value"]
        build = rewriter.at_end(op.regions[0].add_block(), op)
        build.op("llvm.return", [build.value("llvm.mlir.zero", [], type)])


@step(
    "llvm.constructor-data",
    release=21,
    upstream="133176",
    reason="Each global constructor and destructor names the `data` that it belongs to, or `#llvm.zero` for none.",
    ops=["llvm.mlir.global_ctors", "llvm.mlir.global_dtors"],
    covers=["data"],
    example="""
        "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "start"}> ({
          "llvm.return"() : () -> ()
        }) : () -> ()
        "llvm.mlir.global_ctors"() <{ctors = [@start], priorities = [0 : i32]}> : () -> ()
    """,
)
def constructor_data(op: ir.Op, rewriter: StepRewriter) -> None:
    count = len(op.attribute("priorities", ir.ArrayAttr).items)
    op.attributes.setdefault("data", ir.ArrayAttr((ir.DialectAttr("llvm", ("zero",)),) * count))


@step(
    "llvm.thread-local-mode",
    release=24,
    as_is="misread",
    upstream="214337",
    reason="`thread_local_` becomes a `tls_mode`, of which it stood for the general dynamic one.",
    ops=["llvm.mlir.global", "llvm.mlir.alias"],
    example="""
        "llvm.mlir.global"() <{global_type = i32, linkage = #llvm.linkage<external>, sym_name = "g", thread_local_}>
            ({}) : () -> ()
    """,
)
def thread_local_mode(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("thread_local_", None):
        op.attributes["tls_mode"] = _GENERAL_DYNAMIC
