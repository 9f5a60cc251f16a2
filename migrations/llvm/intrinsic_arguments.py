"""Intrinsics that are called by their name in LLVM IR, and lose an argument."""

import re

from irupgrade import ir
from irupgrade.chain import OnModule, Step, StepRewriter

from .immediate_operands import constant_integer
from .intrinsic_calls import NAMING_OPS
from .lifetime import WHOLE_OBJECT
from .symbols import called_name, name_of, signature_of

_WITHOUT_SIZE = re.compile(r"llvm\.lifetime\.(?:start|end)\b")
_WITHOUT_ALIGNMENT = re.compile(r"llvm\.masked\.(?:(load|gather)|store|scatter)\b")


def _removed_argument(name: str, count: int) -> int | None:
    """The position of the argument that an intrinsic has lost, if its `count` arguments still include that."""
    if _WITHOUT_SIZE.match(name) and count == 2:
        return 0
    if (found := _WITHOUT_ALIGNMENT.match(name)) and count == 4:
        return 1 if found[1] else 2
    return None


def _drop_argument_attributes(op: ir.Op, position: int) -> None:
    if isinstance(listed := op.attributes.get("arg_attrs"), ir.ArrayAttr):
        op.attributes["arg_attrs"] = ir.ArrayAttr(listed.items[:position] + listed.items[position + 1 :])


def _align_argument(call: ir.Op, count: int, position: int, alignment: int) -> None:
    listed = call.attributes.get("arg_attrs")
    items = list(listed.items) if isinstance(listed, ir.ArrayAttr) else [ir.DictionaryAttr(())] * count
    old = items[position]
    entries = dict(old.entries) if isinstance(old, ir.DictionaryAttr) else {}
    items[position] = ir.DictionaryAttr.of({**entries, "llvm.align": ir.IntegerAttr(alignment)})
    call.attributes["arg_attrs"] = ir.ArrayAttr(tuple(items))


def _remove_arguments(rewriter: StepRewriter) -> None:
    for function in rewriter.ops("llvm.func"):
        if not name_of(function).startswith("llvm."):
            continue
        signature = signature_of(function)
        if (at := _removed_argument(name_of(function), len(signature.parameters))) is not None:
            parameters = signature.parameters[:at] + signature.parameters[at + 1 :]
            function.attributes["function_type"] = ir.TypeAttr(signature._replace(parameters=parameters).type)
            _drop_argument_attributes(function, at)
    for call in rewriter.ops("llvm.call", "llvm.call_intrinsic"):
        if not called_name(call).startswith("llvm."):
            continue
        arguments, bundled = rewriter.segments(call)
        if (at := _removed_argument(called_name(call), len(arguments))) is not None:
            number = constant_integer(arguments.pop(at))
            rewriter.set_segments(call, [arguments, bundled])
            _drop_argument_attributes(call, at)
            if at and number:
                _align_argument(call, len(arguments), at - 1, number)


def _make_room(op: ir.Op, position: int) -> None:
    if isinstance(listed := op.attributes.get("arg_attrs"), ir.ArrayAttr):
        items = (*listed.items[:position], ir.DictionaryAttr(()), *listed.items[position:])
        op.attributes["arg_attrs"] = ir.ArrayAttr(items)


def _alignment_of(call: ir.Op, position: int) -> ir.IntegerAttr:
    listed = call.attributes.get("arg_attrs")
    own = listed.items[position] if isinstance(listed, ir.ArrayAttr) else None
    stated = dict(own.entries).get("llvm.align") if isinstance(own, ir.DictionaryAttr) else None
    return ir.IntegerAttr(stated.value if isinstance(stated, ir.IntegerAttr) else 1, ir.I32)


def _restore_arguments(rewriter: StepRewriter) -> None:
    for function in rewriter.ops("llvm.func"):
        if not name_of(function).startswith("llvm."):
            continue
        signature = signature_of(function)
        if (at := _removed_argument(name_of(function), len(signature.parameters) + 1)) is not None:
            parameters = (*signature.parameters[:at], ir.I32 if at else ir.I64, *signature.parameters[at:])
            function.attributes["function_type"] = ir.TypeAttr(signature._replace(parameters=parameters).type)
            _make_room(function, at)
    for call in rewriter.ops("llvm.call", "llvm.call_intrinsic"):
        if not called_name(call).startswith("llvm."):
            continue
        arguments, bundled = rewriter.segments(call)
        if (at := _removed_argument(called_name(call), len(arguments) + 1)) is not None:
            number = _alignment_of(call, at - 1) if at else WHOLE_OBJECT
            arguments.insert(at, rewriter.before(call).value("llvm.mlir.constant", [], number.type, value=number))
            rewriter.set_segments(call, [arguments, bundled])
            _make_room(call, at)


intrinsic_arguments = Step(
    id="llvm.intrinsic-arguments",
    release=22,
    as_is="misread",
    reason="`@llvm.lifetime.*` lose their size, and the alignment of `@llvm.masked.*` moves onto their pointer.",
    action=OnModule(NAMING_OPS, _remove_arguments),
    back=OnModule(NAMING_OPS, _restore_arguments),
    example="""
        "llvm.func"() <{function_type = !llvm.func<void (i64, ptr)>, sym_name = "llvm.lifetime.end.p0"}> ({}) : () -> ()
    """,
)
