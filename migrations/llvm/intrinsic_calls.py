"""Intrinsics that are called by their name in LLVM IR. MLIR accepts any name, and export fails on an old one."""

import re
from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import OnModule, Step, StepRewriter
from irupgrade.dialects.llvm.types import as_pointer

from .immediate_operands import constant_integer
from .symbols import CALLS, Functions, called_name, name_of, signature_of

_FIRST_WITH_FUNCTION_TYPE = 15
_NAMING_OPS = ("llvm.func", "llvm.call_intrinsic")
# A named struct is `s_NAMEs`, and its name may hold dots.
_TYPED_POINTER = re.compile(r"(\.(?:(?:nx)?v[0-9]+)?p[0-9]+)(?:[^.]*?s_.*?s|(?:nx|bf|ppcf|sl_|[afipvx])[^.]+)(?=\.|$)")
_WITHOUT_SIZE = re.compile(r"llvm\.lifetime\.(?:start|end)\b")
_WITHOUT_ALIGNMENT = re.compile(r"llvm\.masked\.(?:(load|gather)|store|scatter)\b")


def _renaming(id: str, release: int, reason: str, rename: Callable[[str, int], str], example: tuple[str, str]) -> Step:
    """`rename` is given an intrinsic's name, and the address space of its first pointer."""

    def renamed(name: str, types: list[ir.Type]) -> str:
        spaces = (pointer.address_space for pointer in map(as_pointer, types) if pointer)
        return rename(name, next(spaces, 0))

    def rewrite(rewriter: StepRewriter) -> None:
        for call in rewriter.ops("llvm.call_intrinsic"):
            types = [value.type for value in (*call.results, *call.operands)]
            call.attributes["intrin"] = ir.StringAttr(renamed(called_name(call), types))
        new_names = {}
        for function in rewriter.ops("llvm.func"):
            if (name := name_of(function)).startswith("llvm."):
                result, parameters, _ = signature_of(function)
                if (new := renamed(name, [result, *parameters])) != name:
                    new_names[function] = new
        if new_names:
            _rename_functions(new_names, rewriter)

    (symbol, signature), type_name = example, "function_type" if release > _FIRST_WITH_FUNCTION_TYPE else "type"
    declaration = f'"llvm.func"() ({{}}) {{sym_name = "{symbol}", {type_name} = !llvm.func<{signature}>}} : () -> ()'
    return Step(
        id=id,
        release=release,
        as_is="misread",
        reason=reason,
        action=OnModule(_NAMING_OPS, rewrite),
        example=declaration,
    )


def _rename_functions(new_names: dict[ir.Op, str], rewriter: StepRewriter) -> None:
    functions = Functions(rewriter)
    for call in rewriter.ops(*CALLS):
        if (callee := functions.referred_to(call, "callee")) and callee in new_names:
            call.attributes["callee"] = ir.SymbolRefAttr(new_names[callee])
    taken = {(function.parent, name_of(function)) for function in rewriter.ops("llvm.func")}
    for function, name in new_names.items():
        if (function.parent, name) in taken:  # overloads that differed only in their pointees are now one
            rewriter.erase(function)
        else:
            function.attributes["sym_name"] = ir.StringAttr(name)
            taken.add((function.parent, name))


def _overloading(*names: str) -> Callable[[str, int], str]:
    return lambda name, address_space: f"{name}.p{address_space}" if name.removeprefix("llvm.") in names else name


def _replacing(pattern: str, replacement: str) -> Callable[[str, int], str]:
    return lambda name, _: re.sub(pattern, replacement, name)


subvector_names = _renaming(
    "llvm.subvector-names",
    15,
    "`@llvm.experimental.vector.insert` and `extract` are no longer experimental.",
    _replacing(r"^llvm\.experimental\.(?=vector\.(insert|extract)\b)", "llvm."),
    ("llvm.experimental.vector.extract.v2i32.v4i32", "vector<2xi32> (vector<4xi32>, i64)"),
)

rounding_name = _renaming(
    "llvm.rounding-name",
    16,
    "`@llvm.flt.rounds` is renamed `@llvm.get.rounding`.",
    _replacing(r"^llvm\.flt\.rounds$", "llvm.get.rounding"),
    ("llvm.flt.rounds", "i32 ()"),
)

stack_overloads = _renaming(
    "llvm.stack-overloads",
    18,
    "The names of `@llvm.stacksave` and `@llvm.stackrestore` end in their pointer's address space.",
    _overloading("stacksave", "stackrestore"),
    ("llvm.stacksave", "ptr ()"),
)

opaque_overloads = _renaming(
    "llvm.opaque-overloads",
    18,
    "The name of an intrinsic no longer spells out pointee types, as `@llvm.memset.p0i8.i64` did.",
    lambda name, _: _TYPED_POINTER.sub(r"\1", name),
    ("llvm.memset.p0i8.i64", "void (ptr<i8>, i8, i64, i1)"),
)

variadic_overloads = _renaming(
    "llvm.variadic-overloads",
    19,
    "The names of `@llvm.va_start`, its kin and `@llvm.eh.typeid.for` end in their pointer's address space.",
    _overloading("va_start", "va_end", "va_copy", "eh.typeid.for"),
    ("llvm.va_start", "void (ptr)"),
)

vector_names = _renaming(
    "llvm.vector-names",
    19,
    "`@llvm.experimental.vector.reverse` and its kin are no longer experimental.",
    _replacing(r"^llvm\.experimental\.(?=vector\.(reverse|splice|interleave2|deinterleave2)\b)", "llvm."),
    ("llvm.experimental.vector.reverse.v4i32", "vector<4xi32> (vector<4xi32>)"),
)

stepvector_name = _renaming(
    "llvm.stepvector-name",
    20,
    "`@llvm.experimental.stepvector` is no longer experimental.",
    _replacing(r"^llvm\.experimental\.(?=stepvector\b)", "llvm."),
    ("llvm.experimental.stepvector.v4i32", "vector<4xi32> ()"),
)

thread_pointer_overload = _renaming(
    "llvm.thread-pointer-overload",
    21,
    "The name of `@llvm.thread.pointer` ends in its pointer's address space.",
    _overloading("thread.pointer"),
    ("llvm.thread.pointer", "ptr ()"),
)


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


intrinsic_arguments = Step(
    id="llvm.intrinsic-arguments",
    release=22,
    as_is="misread",
    reason="`@llvm.lifetime.*` lose their size, and the alignment of `@llvm.masked.*` moves onto their pointer.",
    action=OnModule(_NAMING_OPS, _remove_arguments),
    example="""
        "llvm.func"() <{function_type = !llvm.func<void (i64, ptr)>, sym_name = "llvm.lifetime.end.p0"}> ({}) : () -> ()
    """,
)
