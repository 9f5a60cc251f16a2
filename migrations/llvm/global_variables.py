"""Globals, and the lists of functions that run before and after `main`."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step
from irupgrade.dialects.llvm.types import is_llvm

_NO_DATA = ir.DialectAttr("llvm", ("zero",))
_GENERAL_DYNAMIC = ir.IntegerAttr(1)


def _integer_initializer(op: ir.Op, rewriter: StepRewriter) -> None:
    body = [inner for block in op.regions[0].blocks for inner in block.ops]
    is_zero = [inner.name for inner in body] == ["llvm.mlir.zero", "llvm.return"]
    if is_zero and is_llvm(op.attribute("global_type", ir.TypeAttr).value, "target"):
        for inner in body:
            rewriter.erase(inner)
        op.regions[0].blocks.clear()
        op.attributes["value"] = ir.IntegerAttr(0)


@step(
    "llvm.target-type-initializer",
    release=18,
    landed=("2023-07-31", "2023-10-01"),
    reason="A global of a target extension type is initialized with `mlir.zero`, and not with the integer 0.",
    ops=["llvm.mlir.global"],
    back=_integer_initializer,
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


def _without_data(op: ir.Op, rewriter: StepRewriter) -> None:
    if "data" in op.attributes and any(each != _NO_DATA for each in op.attribute("data", ir.ArrayAttr).items):
        raise Blocked("before LLVM 21 a function cannot be tied to `data`", "Name a target from LLVM 21 on.")
    op.attributes.pop("data", None)


@step(
    "llvm.constructor-data",
    release=21,
    upstream="133176",
    landed=("2025-03-17", "2025-07-15"),
    reason="Each global constructor and destructor names the `data` that it belongs to, or `#llvm.zero` for none.",
    ops=["llvm.mlir.global_ctors", "llvm.mlir.global_dtors"],
    covers=["data"],
    back=_without_data,
    example="""
        "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "start"}> ({
          "llvm.return"() : () -> ()
        }) : () -> ()
        "llvm.mlir.global_ctors"() <{ctors = [@start], priorities = [0 : i32]}> : () -> ()
    """,
)
def constructor_data(op: ir.Op, rewriter: StepRewriter) -> None:
    count = len(op.attribute("priorities", ir.ArrayAttr).items)
    op.attributes.setdefault("data", ir.ArrayAttr((_NO_DATA,) * count))


def _thread_local_flag(op: ir.Op, rewriter: StepRewriter) -> None:
    mode = op.attributes.pop("tls_mode", ir.IntegerAttr(0))
    if mode == ir.IntegerAttr(0):
        return
    op.attributes["thread_local_"] = ir.UNIT
    if mode != _GENERAL_DYNAMIC:
        rewriter.warn(op, "its `tls_mode` becomes the general dynamic one, which is right for any use")


@step(
    "llvm.thread-local-mode",
    release=24,
    as_is="misread",
    upstream="214337",
    landed=("2026-08-05", "2026-09-15"),
    reason="`thread_local_` becomes a `tls_mode`, of which it stood for the general dynamic one.",
    ops=["llvm.mlir.global", "llvm.mlir.alias"],
    back=_thread_local_flag,
    example="""
        "llvm.mlir.global"() <{global_type = i32, linkage = #llvm.linkage<external>, sym_name = "g", thread_local_}>
            ({}) : () -> ()
    """,
)
def thread_local_mode(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("thread_local_", None):
        op.attributes["tls_mode"] = _GENERAL_DYNAMIC
