"""The llvm dialect's calls and terminators."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.dialects.llvm.types import as_array
from irupgrade.text.custom.llvm_control import FIRST_WITH_BRACKETS_IN_CASES, FIRST_WITH_CALLEE_POINTER_TYPE
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split

from .llvm_keywords import optional_keywords
from .registry import prints
from .shared import destination, destinations, result_list, with_attributes


def _callee(printer: OpAsmPrinter, values: list[ir.Value]) -> None:
    """convention? tail-kind? (symbol-name | use) `(` use,* `)`"""
    optional_keywords(printer, "CConv", "TailCallKind")
    callee = printer.take("callee")
    name, arguments = (printer.nodes(callee), values) if callee else (printer.name(values[0]), values[1:])
    printer.write(f"{name}({printer.uses(arguments)})")


def _variadic_type(printer: OpAsmPrinter) -> None:
    """(`vararg` `(` type `)`)?"""
    field = printer.field("var_callee_type") or printer.field("callee_type")
    if field and (type := printer.take(field.name)):
        printer.write(f"vararg({printer.nodes(type)})")


@prints("llvm.OpBundles")
def operand_bundles(printer: OpAsmPrinter, *_: object) -> None:
    """(`[` (string `(` (use,+ `:` type,+)? `)`),* `]`)?"""
    if not printer.field("op_bundle_sizes"):
        return
    sizes = printer.take_integers("op_bundle_sizes")
    if sizes:
        pairs = zip(
            printer.take_as("op_bundle_tags", ir.ArrayAttr).items, split(printer.operands[-1], sizes), strict=True
        )
        listed = (printer.nodes(tag) + (printer.uses_and_types(values) or "()") for tag, values in pairs)
        printer.write(f"[{', '.join(listed)}]")


def _call_types(printer: OpAsmPrinter, values: Sequence[ir.Value], *, is_direct: bool) -> None:
    """attr-dict `:` (type `,`)? function-type. The first type is that of a pointer to the callee."""
    printer.dictionary()
    printer.write(":")
    if not is_direct and printer.release >= FIRST_WITH_CALLEE_POINTER_TYPE:
        printer.write(f"{printer.types(values[:1])},")
    arguments = values if is_direct else values[1:]
    if printer.field("arg_attrs"):
        inputs = ", ".join(with_attributes(printer, [each.type for each in arguments], "arg_attrs"))
        printer.write(f"({inputs}) -> {result_list(printer, [each.type for each in printer.op.results])}")
    else:
        printer.write(printer.signature(arguments))


@prints("llvm.call")
def call(printer: OpAsmPrinter, op: ir.Op) -> None:
    """callee variadic-type bundles call-types"""
    _callee(printer, printer.operands[0])
    _variadic_type(printer)
    operand_bundles(printer)
    _call_types(printer, printer.operands[0], is_direct="callee" in op.attributes)


@prints("llvm.call_intrinsic")
def call_intrinsic(printer: OpAsmPrinter, op: ir.Op) -> None:
    """string `(` use,* `)` bundles call-types"""
    printer.write(f"{printer.nodes(printer.take_as('intrin', ir.StringAttr))}({printer.uses(printer.operands[0])})")
    operand_bundles(printer)
    _call_types(printer, printer.operands[0], is_direct=True)


@prints("llvm.invoke")
def invoke(printer: OpAsmPrinter, op: ir.Op) -> None:
    """callee `to` destination `unwind` destination variadic-type bundles call-types"""
    _callee(printer, printer.operands[0])
    for word, block, values in zip(("to", "unwind"), op.successors, printer.operands[1:3], strict=True):
        printer.write(word, destination(printer, block, values))
    _variadic_type(printer)
    operand_bundles(printer)
    _call_types(printer, printer.operands[0], is_direct="callee" in op.attributes)


@prints("llvm.landingpad")
def landing_pad(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`cleanup`? (`(` (`catch` | `filter`) use `:` type `)`)* `:` type"""
    printer.flag("cleanup", "cleanup")
    for each in op.operands:
        printer.write(
            f"({'filter' if as_array(each.type) else 'catch'} {printer.name(each)} : {printer.types([each])})"
        )
    printer.write(":", printer.types(op.results))


@prints("llvm.SwitchOpCases")
def switch_cases(
    printer: OpAsmPrinter, _: object, values: ir.Attribute | None, blocks: list[ir.Block], *__: object
) -> None:
    """`[` (integer `:` destination),* `]`. Until LLVM 16 the brackets belong to the format."""
    targets = destinations(printer, blocks, printer.operands[-1], "case_operand_segments")
    cases = ",".join(f"\n  {value}: {each}" for value, each in zip(ir.integers_of(values) or (), targets, strict=True))
    printer.attach(f" [{cases}\n]" if printer.release >= FIRST_WITH_BRACKETS_IN_CASES else f"{cases.lstrip()}\n")


@prints("llvm.IndirectBrOpSucessors")
def indirect_destinations(
    printer: OpAsmPrinter, _: object, blocks: list[ir.Block], values: list[ir.Value], __: object
) -> None:
    """`[` destination,* `]`"""
    printer.write(f"[{', '.join(destinations(printer, blocks, values, 'indbr_operand_segments'))}]")
