"""The `dlti` attributes, in which a module imported from LLVM IR describes its target."""

import re

from irupgrade import ir
from irupgrade.chain import Everywhere, Step
from irupgrade.text.nodes.parameters import arguments_of, comma_separated, merged
from irupgrade.text.nodes.strings import STRING

_NARROW_VALUES = re.compile(r"(dense<.*> : (?:vector|tensor)<\d+ ?x ?)[su]?i32>", re.DOTALL)
_BUILTIN_SCALAR = re.compile(r"[su]?i\d+|[bt]?f\d\w*")
_DEVICE = re.compile(rf"({STRING.pattern}) :")


def _is_dlti(node: ir.Node, mnemonic: str) -> bool:
    return isinstance(node, ir.DialectAttr) and node.dialect == "dlti" and node.mnemonic == mnemonic


def _dlti(mnemonic: str, arguments: list[ir.Body]) -> ir.DialectAttr:
    return ir.DialectAttr("dlti", merged((f"{mnemonic}<", *comma_separated(arguments), ">")))


def _has_upstream_layout(key: str | ir.Node) -> bool:
    """What the entry of another dialect's type holds is for that dialect to say."""
    if isinstance(key, str):
        return bool(_BUILTIN_SCALAR.fullmatch(key))
    return key.dialect == "llvm" if isinstance(key, ir.DialectType) else isinstance(key, (ir.IntegerType, ir.FloatType))


def _widened(value: str | ir.Node) -> str | ir.Node | None:
    if isinstance(value, str):
        found = _NARROW_VALUES.fullmatch(value)
        return f"{found[1]}i64>" if found else None
    if isinstance(value, ir.DenseElementsAttr) and ir.integer_width(value.type.element) == 32:
        numbers = ir.integers_of(value) or []
        return ir.dense_of(ir.VectorType((len(numbers),), ir.I64), numbers)
    return None


def _widen_entry(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectAttr) or not _is_dlti(node, "dl_entry"):
        return None
    key, value = arguments_of(node)
    wide = _widened(value[0]) if _has_upstream_layout(key[0]) and len(value) == 1 else None
    return _dlti("dl_entry", [key, (wide,)]) if wide else None


data_layout_i64 = Step(
    id="llvm.data-layout-i64",
    release=18,
    reason="The sizes and alignments in a data layout entry are `i64`, and no longer `i32`.",
    action=Everywhere(_widen_entry, only_with="dlti"),
    example="""
        "builtin.module"() ({
        ^bb0:
        }) {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<64> : vector<2xi32>>>} : () -> ()
    """,
)


def _devices_as_entries(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectAttr) or not _is_dlti(node, "target_system_spec"):
        return None
    devices = arguments_of(node)
    names = [_DEVICE.match(first) if isinstance(first, str) else None for first, *_ in devices]
    if not any(names):
        return None
    entries = [
        (f"{name[1]} ={name.string[name.end() :]}", *device[1:]) if name else device
        for name, device in zip(names, devices, strict=True)
    ]
    return _dlti("target_system_spec", entries)


target_system_entries = Step(
    id="llvm.target-system-entries",
    release=20,
    reason="A `#dlti.target_system_spec` lists its devices as `name = spec`, and no longer as `name : spec`.",
    action=Everywhere(_devices_as_entries, only_with="dlti"),
    example="""
        #cpu = #dlti.target_device_spec<#dlti.dl_entry<"max_vector_op_width", 64 : ui32>>
        "builtin.module"() ({
        ^bb0:
        }) {dlti.target_system_spec = #dlti.target_system_spec<"CPU" : #cpu>} : () -> ()
    """,
)
