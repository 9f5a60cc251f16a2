"""Intrinsics that are called by their name in LLVM IR. MLIR accepts any name, and export fails on an old one."""

import re
from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, OnModule, Step, StepRewriter
from irupgrade.dialects.llvm.types import as_pointer

from .symbols import CALLS, Functions, called_name, name_of, signature_of

_FIRST_WITH_FUNCTION_TYPE = 15
NAMING_OPS = ("llvm.func", "llvm.call_intrinsic")
# A named struct is `s_NAMEs`, and its name may hold dots.
_TYPED_POINTER = re.compile(r"(\.(?:(?:nx)?v[0-9]+)?p[0-9]+)(?:[^.]*?s_.*?s|(?:nx|bf|ppcf|sl_|[afipvx])[^.]+)(?=\.|$)")


Rename = Callable[[str, int], str]
"""It is given an intrinsic's name, and the address space of its first pointer."""


def rename_intrinsics(rename: Rename) -> OnModule:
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

    return OnModule(NAMING_OPS, rewrite)


def _renaming(
    id: str,
    release: int,
    reason: str,
    renames: tuple[Rename, Rename | None],
    example: tuple[str, str],
    upstream: str = "",
    landed: str | tuple[str, str] = "",
) -> Step:
    """`renames` are the way there and the way back."""
    there, back = renames
    (symbol, signature), type_name = example, "function_type" if release > _FIRST_WITH_FUNCTION_TYPE else "type"
    declaration = f'"llvm.func"() ({{}}) {{sym_name = "{symbol}", {type_name} = !llvm.func<{signature}>}} : () -> ()'
    return Step(
        id=id,
        release=release,
        upstream=upstream,
        landed=landed,
        as_is="misread",
        reason=reason,
        action=rename_intrinsics(there),
        back=rename_intrinsics(back) if back else NOTHING_TO_UNDO,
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


def _overloading(*names: str) -> tuple[Rename, Rename]:
    def there(name: str, address_space: int) -> str:
        return f"{name}.p{address_space}" if name.removeprefix("llvm.") in names else name

    def back(name: str, address_space: int) -> str:
        plain = name.removesuffix(f".p{address_space}")
        if plain.removeprefix("llvm.") not in names:
            return name
        if address_space:
            raise Blocked(f"the older `@{plain}` only takes pointers of address space 0", "Name a later target.")
        return plain

    return there, back


def _replacing(old: str, new: str, rest: str) -> tuple[Rename, Rename]:
    """For names that start with `old`, and go on with the pattern `rest`."""

    def replace(start: str, by: str) -> Rename:
        return lambda name, _: re.sub(rf"^{re.escape(start)}(?={rest}\b)", by, name)

    return replace(old, new), replace(new, old)


subvector_names = _renaming(
    "llvm.subvector-names",
    15,
    "`@llvm.experimental.vector.insert` and `extract` are no longer experimental.",
    _replacing("llvm.experimental.", "llvm.", r"vector\.(insert|extract)"),
    ("llvm.experimental.vector.extract.v2i32.v4i32", "vector<2xi32> (vector<4xi32>, i64)"),
)

rounding_name = _renaming(
    "llvm.rounding-name",
    16,
    "`@llvm.flt.rounds` is renamed `@llvm.get.rounding`.",
    _replacing("llvm.flt.rounds", "llvm.get.rounding", "$"),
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
    (lambda name, _: _TYPED_POINTER.sub(r"\1", name), None),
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
    _replacing("llvm.experimental.", "llvm.", r"vector\.(reverse|splice|interleave2|deinterleave2)"),
    ("llvm.experimental.vector.reverse.v4i32", "vector<4xi32> (vector<4xi32>)"),
    upstream="88748",
    landed=("2024-04-15", "2024-06-21"),
)

stepvector_name = _renaming(
    "llvm.stepvector-name",
    20,
    "`@llvm.experimental.stepvector` is no longer experimental.",
    _replacing("llvm.experimental.", "llvm.", r"stepvector"),
    ("llvm.experimental.stepvector.v4i32", "vector<4xi32> ()"),
    upstream="98043",
    landed=("2024-08-20", "2024-11-01"),
)

thread_pointer_overload = _renaming(
    "llvm.thread-pointer-overload",
    21,
    "The name of `@llvm.thread.pointer` ends in its pointer's address space.",
    _overloading("thread.pointer"),
    ("llvm.thread.pointer", "ptr ()"),
)
