"""The llvm dialect's calls and terminators."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.custom.llvm_control import FIRST_WITH_BRACKETS_IN_CASES, FIRST_WITH_CALLEE_POINTER_TYPE
from irupgrade.text.llvm_types import as_array

from .line import Line, split
from .llvm_keywords import optional_keywords
from .registry import prints
from .shared import destination, destinations, result_list, with_attributes


def _callee(line: Line, values: list[ir.Value]) -> None:
    """convention? tail-kind? (symbol-name | use) `(` use,* `)`"""
    optional_keywords(line, "CConv", "TailCallKind")
    callee = line.take("callee")
    name, arguments = (line.nodes(callee), values) if callee else (line.name(values[0]), values[1:])
    line.write(f"{name}({line.uses(arguments)})")


def _variadic_type(line: Line) -> None:
    """(`vararg` `(` type `)`)?"""
    field = line.field("var_callee_type") or line.field("callee_type")
    if field and (type := line.take(field.name)):
        line.write(f"vararg({line.nodes(type)})")


@prints("llvm.OpBundles")
def operand_bundles(line: Line, *_: object) -> None:
    """(`[` (string `(` (use,+ `:` type,+)? `)`),* `]`)?"""
    if not line.field("op_bundle_sizes"):
        return
    sizes = line.take_integers("op_bundle_sizes")
    if sizes:
        pairs = zip(line.take_as("op_bundle_tags", ir.ArrayAttr).items, split(line.operands[-1], sizes), strict=True)
        listed = (line.nodes(tag) + (line.uses_and_types(values) or "()") for tag, values in pairs)
        line.write(f"[{', '.join(listed)}]")


def _call_types(line: Line, values: Sequence[ir.Value], *, is_direct: bool) -> None:
    """attr-dict `:` (type `,`)? function-type. The first type is that of a pointer to the callee."""
    line.dictionary()
    line.write(":")
    if not is_direct and line.release >= FIRST_WITH_CALLEE_POINTER_TYPE:
        line.write(f"{line.types(values[:1])},")
    arguments = values if is_direct else values[1:]
    if line.field("arg_attrs"):
        inputs = ", ".join(with_attributes(line, [each.type for each in arguments], "arg_attrs"))
        line.write(f"({inputs}) -> {result_list(line, [each.type for each in line.op.results])}")
    else:
        line.write(line.signature(arguments))


@prints("llvm.call")
def call(line: Line, op: ir.Op) -> None:
    """callee variadic-type bundles call-types"""
    _callee(line, line.operands[0])
    _variadic_type(line)
    operand_bundles(line)
    _call_types(line, line.operands[0], is_direct="callee" in op.attributes)


@prints("llvm.call_intrinsic")
def call_intrinsic(line: Line, op: ir.Op) -> None:
    """string `(` use,* `)` bundles call-types"""
    line.write(f"{line.nodes(line.take_as('intrin', ir.StringAttr))}({line.uses(line.operands[0])})")
    operand_bundles(line)
    _call_types(line, line.operands[0], is_direct=True)


@prints("llvm.invoke")
def invoke(line: Line, op: ir.Op) -> None:
    """callee `to` destination `unwind` destination variadic-type bundles call-types"""
    _callee(line, line.operands[0])
    for word, block, values in zip(("to", "unwind"), op.successors, line.operands[1:3], strict=True):
        line.write(word, destination(line, block, values))
    _variadic_type(line)
    operand_bundles(line)
    _call_types(line, line.operands[0], is_direct="callee" in op.attributes)


@prints("llvm.landingpad")
def landing_pad(line: Line, op: ir.Op) -> None:
    """`cleanup`? (`(` (`catch` | `filter`) use `:` type `)`)* `:` type"""
    line.flag("cleanup", "cleanup")
    for each in op.operands:
        line.write(f"({'filter' if as_array(each.type) else 'catch'} {line.name(each)} : {line.types([each])})")
    line.write(":", line.types(op.results))


@prints("llvm.SwitchOpCases")
def switch_cases(line: Line, _: object, values: ir.Attribute | None, blocks: list[ir.Block], *__: object) -> None:
    """`[` (integer `:` destination),* `]`. Until LLVM 16 the brackets belong to the format."""
    targets = destinations(line, blocks, line.operands[-1], "case_operand_segments")
    cases = ",".join(f"\n  {value}: {each}" for value, each in zip(ir.integers_of(values) or (), targets, strict=True))
    line.attach(f" [{cases}\n]" if line.release >= FIRST_WITH_BRACKETS_IN_CASES else f"{cases.lstrip()}\n")


@prints("llvm.IndirectBrOpSucessors")
def indirect_destinations(line: Line, _: object, blocks: list[ir.Block], values: list[ir.Value], __: object) -> None:
    """`[` destination,* `]`"""
    line.write(f"[{', '.join(destinations(line, blocks, values, 'indbr_operand_segments'))}]")
