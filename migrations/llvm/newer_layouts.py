"""The entries of a data layout that an older release spells otherwise, or rejects."""

import re
from functools import partial

from irupgrade import ir
from irupgrade.chain import Blocked, Everywhere, Step
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.parameters import arguments_of, merged
from irupgrade.text.nodes.printer import NodePrinter

from .data_layout import dlti, is_dlti

_SPECS = ("dl_spec", "target_device_spec")
_EQUALS = re.compile(r'((?:"(?:[^"\\]|\\.)*"|[^"=])*?) = ?(.*)', re.DOTALL)
_MEMORY_SPACE = re.compile(r'"dlti\.\w+_memory_space"')
# By release, the keys that it came to accept.
_KEYS = {
    21: r'"dlti\.(default_memory_space|function_pointer_alignment|legal_int_widths|mangling_mode)"',
    18: r'"dlti\.(global|program)_memory_space"',
    17: r'"dlti\.(alloca_memory_space|stack_alignment)"',
    15: r"[su]?i\d+|b?f\d+",
}


def _key_and_value(entry: ir.Body) -> list[ir.Body]:
    """Of either `key = value` or a `#dlti.dl_entry`."""
    for at, part in enumerate(entry):
        if isinstance(part, str) and (found := _EQUALS.fullmatch(part)):
            sides = (*entry[:at], found[1]), (found[2], *entry[at + 1 :])
            return [merged(tuple(each for each in side if each != "")) for side in sides]
    return arguments_of(entry[0]) if isinstance(entry[0], ir.DialectAttr) else [entry, ()]


def _spelled_out(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectAttr) or not any(is_dlti(node, each) for each in _SPECS):
        return None
    entries = arguments_of(node)
    if all(len(each) == 1 and isinstance(each[0], ir.Node) for each in entries):
        return None
    return dlti(node.mnemonic, [(dlti("dl_entry", _key_and_value(each)),) for each in entries])


def _without_keys(release: int, node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectAttr) or not is_dlti(node, "dl_spec"):
        return None
    kept, entries = [], arguments_of(node)
    for entry in entries:
        (key, *_), value = _key_and_value(entry)
        key = f'"{key.value}"' if isinstance(key, ir.StringAttr) else NodePrinter(LATEST).body((key,))
        if not re.fullmatch(_KEYS[release], key):
            kept.append(entry)
        elif _MEMORY_SPACE.fullmatch(key) and not _is_zero(value[0]):
            raise Blocked(f"{key} first appears in LLVM {release}", f"Name a target from LLVM {release} on.")
    return None if len(kept) == len(entries) else dlti("dl_spec", kept)


def _is_zero(value: str | ir.Node) -> bool:
    return value.value == 0 if isinstance(value, ir.IntegerAttr) else str(value).partition(" ")[0] == "0"


def _module_with(entry: str) -> str:
    return f'"builtin.module"() ({{\n^bb0:\n}}) {{dlti.dl_spec = #dlti.dl_spec<{entry}>}} : () -> ()'


def _leaving_out(release: int, example: str) -> Step:
    warning = f"the entries of its data layout that first appear in LLVM {release} are dropped"
    return Step(
        id=f"llvm.layout-keys-of-{release}",
        release=release,
        reason=f"The keys of a data layout that came with LLVM {release} are left out.",
        action=Everywhere(partial(_without_keys, release), only_with="dlti", warning=warning),
        example=_module_with(f"#dlti.dl_entry<{example}>"),
        is_only_down=True,
    )


NEWER_LAYOUTS = [
    _leaving_out(21, '"dlti.mangling_mode", "e"'),
    Step(
        id="llvm.layout-entries",
        release=20,
        reason="An entry `key = value` of a data layout is written as a `#dlti.dl_entry`.",
        action=Everywhere(_spelled_out, only_with="dlti"),
        example=_module_with('!llvm.ptr = dense<64> : vector<4xi64>, "dlti.endianness" = "little"'),
        is_only_down=True,
    ),
    _leaving_out(18, '"dlti.global_memory_space", 0 : ui64'),
    _leaving_out(17, '"dlti.stack_alignment", 128 : i32'),
    _leaving_out(15, "i32, dense<32> : vector<2xi32>"),
]
