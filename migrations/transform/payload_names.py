"""A script names the ops of its payload in strings. It follows a plain rename, and is warned of any other change."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irupgrade import ir
from irupgrade.chain import Everywhere, OnModule, OnOps, Step, StepRewriter
from irupgrade.schema import op_history

from .handles import ANY, PDL, handle_to

_RENAMES = {
    16: {"linalg.init_tensor": "tensor.empty", "math.abs": "math.absf"},
    17: {"scf.foreach_thread": "scf.forall", "scf.foreach_thread.perform_concurrently": "scf.forall.in_parallel"},
    18: {
        "arith.maxf": "arith.maximumf",
        "arith.minf": "arith.minimumf",
        "bufferization.copy_tensor": "bufferization.materialize_in_destination",
    },
    20: {"vector.warp_execute_on_lane_0": "gpu.warp_execute_on_lane_0"},
    21: {
        "tensor.pack": "linalg.pack",
        "tensor.unpack": "linalg.unpack",
        "bufferization.to_memref": "bufferization.to_buffer",
    },
}
# The step that renames the payload says whether a build between releases has the new name.
_PAYLOAD_STEPS = {
    "linalg.init_tensor": "linalg.init-tensor-to-empty",
    "math.abs": "math.absf",
    "scf.foreach_thread": "scf.forall",
    "scf.foreach_thread.perform_concurrently": "scf.forall",
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.maximumf",
    "bufferization.copy_tensor": "bufferization.materialize-in-destination",
    "vector.warp_execute_on_lane_0": "vector.warp-to-gpu",
    "tensor.pack": "linalg.pack-from-tensor",
    "tensor.unpack": "linalg.pack-from-tensor",
    "bufferization.to_memref": "bufferization.to-buffer",
}
_FIELDS = {
    "transform.structured.match": ("ops",),
    "transform.match.operation_name": ("op_names",),
    "transform.get_parent_op": ("op_name",),
    "transform.select": ("op_name",),
    "pdl.operation": ("name", "opName"),
}
_TYPED_HANDLE = re.compile(r'op\s*<\s*"([\w.]+)"\s*>')


def _fields_of(op: ir.Op) -> list[str]:
    """Patterns are part of a script only within `with_pdl_patterns`."""
    holder: ir.Op | None = op
    while holder is not None and holder.dialect != "transform":
        holder = holder.parent_op
    return [field for field in _FIELDS[op.name] if field in op.attributes] if holder else []


def _renamed(attribute: ir.Attribute, names: Mapping[str, str]) -> ir.Attribute:
    if isinstance(attribute, ir.ArrayAttr):
        return ir.ArrayAttr(tuple(_renamed(each, names) for each in attribute.items))
    return (
        ir.StringAttr(names.get(attribute.value, attribute.value))
        if isinstance(attribute, ir.StringAttr)
        else attribute
    )


def _rename(op: ir.Op, names: Mapping[str, str]) -> None:
    for field in _fields_of(op):
        if (renamed := _renamed(op.attributes[field], names)) != op.attributes[field]:
            op.attributes[field] = renamed


def _warn_of_removals(op: ir.Op, rewriter: StepRewriter) -> None:
    release = rewriter.release
    if rewriter.source.has_changes_of(release):
        return
    for attribute in (op.attributes[field] for field in _fields_of(op)):
        for each in attribute.items if isinstance(attribute, ir.ArrayAttr) else [attribute]:
            if isinstance(each, ir.StringAttr) and max(op_history(each.value), default=0) == release - 1:
                rewriter.warn(op, f"it names `{each.value}`, which LLVM {release} does not have, so no op will match")


def _match(name: str, release: int) -> str:
    handle = PDL if release <= 17 else ANY
    return f'%0 = "transform.structured.match"(%h) {{ops = ["{name}"]}} : ({handle}) -> {handle}'


def _names_step(release: int, names: Mapping[str, str]) -> Step:
    def has_new_name(old: str, rewriter: StepRewriter) -> bool:
        return rewriter.target.has(_PAYLOAD_STEPS[old], release) is not False

    def follow(op: ir.Op, rewriter: StepRewriter) -> None:
        _rename(op, {old: new for old, new in names.items() if has_new_name(old, rewriter)})
        _warn_of_removals(op, rewriter)

    def undo(op: ir.Op, rewriter: StepRewriter) -> None:
        _rename(op, {new: old for old, new in names.items() if not has_new_name(old, rewriter)})

    return Step(
        id=f"transform.payload-names-{release}",
        release=release,
        reason=f"A script that matches {_listed(names)} by name follows the rename.",
        action=OnOps(tuple(_FIELDS), follow),
        as_is="misread",
        back=undo,
        example=_match(next(iter(names)), release),
    )


def _retyping(names: Mapping[str, str]) -> Everywhere:
    def replace(node: ir.Node) -> ir.Node | None:
        if not isinstance(node, ir.DialectType) or node.dialect != "transform":
            return None
        found = _TYPED_HANDLE.fullmatch(str(node.body[0]))
        return handle_to(names[found[1]]) if found and found[1] in names else None

    return Everywhere(replace, only_with="transform")


def _types_step(release: int, names: Mapping[str, str]) -> Step:
    handle = f'!transform.op<"{next(iter(names))}">'
    example = f'%0 = "transform.cast"(%h) : ({ANY}) -> {handle}'
    if "tensor.pack" in names:  # this op checks the name, so a build can be asked which it has
        parts = ", ".join(
            f'!transform.op<"{each}">' for each in ("tensor.pad", "tensor.expand_shape", "linalg.transpose")
        )
        example = f'%0:3 = "transform.structured.lower_pack"(%h) : ({handle}) -> ({parts})'
    return Step(
        id=f"transform.handle-types-{release}",
        release=release,
        reason=f"The type of a handle to {_listed(names)} follows the rename.",
        action=_retyping(names),
        as_is="misread",
        back=_retyping({new: old for old, new in names.items()}),
        example=example,
    )


def _removals_step(release: int, example_name: str) -> Step:
    def warn(rewriter: StepRewriter) -> None:
        for op in rewriter.ops(*_FIELDS):
            _warn_of_removals(op, rewriter)

    return Step(
        id=f"transform.payload-names-{release}",
        release=release,
        reason=f"A script that matches a removed op by name, such as `{example_name}`, no longer finds it.",
        action=OnModule(tuple(_FIELDS), warn, only_warns=True),
        example=_match(example_name, release),
    )


def _listed(names: Mapping[str, str]) -> str:
    return " or ".join(f"`{each}`" for each in names)


PAYLOAD_NAMES = [
    *(_names_step(release, names) for release, names in _RENAMES.items()),
    *(_types_step(release, names) for release, names in _RENAMES.items() if release > 16),  # no handle was typed before
    _removals_step(19, "linalg.matmul_unsigned"),
    _removals_step(22, "linalg.matmul_transpose_a"),
]
