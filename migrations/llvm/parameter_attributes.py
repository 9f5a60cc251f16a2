"""The `llvm.*` attributes of a function's arguments and results."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, OnModule, StepRewriter, step
from irupgrade.dialects.llvm.types import as_signature, is_llvm, pointee_of

from .symbols import CALLS, Functions, name_of, signature_of
from .typed_pointers import cast_operand, pointing_to


def llvm_names(text: str) -> frozenset[str]:
    return frozenset(f"llvm.{name}" for name in text.split())


FUNCTIONS = ("llvm.func", "func.func", "gpu.func")
TYPED = llvm_names("byval byref sret inalloca preallocated")
_NUMBERS = llvm_names("align dereferenceable dereferenceable_or_null")
_POINTER_FLAGS = llvm_names("noalias readonly readnone writeonly nest nocapture nofree nonnull")
_EXTENSIONS = llvm_names("signext zeroext")
_FLAGS = _POINTER_FLAGS | _EXTENSIONS | llvm_names("noundef inreg returned")
_ONLY_FOR_ARGUMENTS = TYPED | llvm_names(
    "allocalign allocptr alignstack nest nocapture nofree readnone readonly returned writeonly"
)

_Convert = Callable[[str, ir.Attribute, ir.Type], ir.Attribute | None]


def convert_each(op: ir.Op, list_name: str, convert: _Convert) -> None:
    """`convert` is given each attribute with the type that it is attached to, and returns None to drop it."""
    old = op.attributes.get(list_name)
    types = _attached_types(op, list_name) if old else ()
    if not isinstance(old, ir.ArrayAttr) or len(old.items) != len(types):
        return
    new = []
    for attributes, type in zip(old.items, types, strict=True):
        if not isinstance(attributes, ir.DictionaryAttr):
            raise ir.Malformed(f"`{list_name}` is not a list of dictionaries")
        converted = {name: convert(name, value, type) for name, value in attributes.entries}
        new.append(ir.DictionaryAttr.of({name: value for name, value in converted.items() if value}))
    op.attributes[list_name] = ir.ArrayAttr(tuple(new))


def _attached_types(op: ir.Op, list_name: str) -> Sequence[ir.Type]:
    type = op.attribute("type" if "function_type" not in op.attributes else "function_type", ir.TypeAttr).value
    if isinstance(type, ir.FunctionType):
        return type.inputs if list_name == "arg_attrs" else type.results
    signature = as_signature(type)
    return () if not signature else signature.parameters if list_name == "arg_attrs" else [signature.result]


def _is_llvm_compatible(type: ir.Type) -> bool:
    if isinstance(type, ir.VectorType):
        return len(type.shape) == 1 and _is_llvm_compatible(type.element)
    if isinstance(type, ir.IntegerType):
        return not type.signedness
    return isinstance(type, ir.FloatType) or (isinstance(type, ir.DialectType) and type.dialect == "llvm")


def _applies_to(name: str, type: ir.Type) -> bool:
    """A type that is not yet lowered may still become any other."""
    if not _is_llvm_compatible(type):
        return True
    if name in _EXTENSIONS:
        return isinstance(type, ir.IntegerType)
    return name not in TYPED | _NUMBERS | _POINTER_FLAGS or is_llvm(type, "ptr")


def _with_pointee(name: str, value: ir.Attribute, type: ir.Type) -> ir.Attribute:
    if name not in TYPED or isinstance(value, ir.TypeAttr) or not _applies_to(name, type):
        return value
    if pointee := pointee_of(type):
        return ir.TypeAttr(pointee)
    raise Blocked(f"`{name}` now needs a type, and its argument is no typed pointer", f"Write `{name} = TYPE`.")


def _retype_parameter(function: ir.Op, at: int, pointee: ir.Type, calls: list[ir.Op], rewriter: StepRewriter) -> None:
    signature = signature_of(function)
    opaque = signature.parameters[at]
    typed = pointing_to(opaque, pointee)
    parameters = (*signature.parameters[:at], typed, *signature.parameters[at + 1 :])
    function.attributes["function_type"] = ir.TypeAttr(signature._replace(parameters=parameters).type)
    for entry in function.regions[0].blocks[:1]:
        old = entry.arguments[at]
        entry.arguments[at] = ir.Value(typed, entry, old.location)
        cast = rewriter.at_start(entry, function).value("llvm.bitcast", [entry.arguments[at]], opaque)
        rewriter.replace_uses(old, cast)
    for call in calls:
        cast_operand(call, at, pointee, rewriter)


def _types_into_pointers(rewriter: StepRewriter) -> None:
    functions, calls = Functions(rewriter), defaultdict(list)
    for call in rewriter.ops(*CALLS):
        calls[functions.referred_to(call, "callee")].append(call)
    for function in rewriter.ops(*FUNCTIONS):
        listed = function.attributes.get("arg_attrs")
        for at, own in enumerate(listed.items if isinstance(listed, ir.ArrayAttr) else ()):
            for name, stated in own.entries if isinstance(own, ir.DictionaryAttr) else ():
                if name not in TYPED or not isinstance(stated, ir.TypeAttr):
                    continue
                if pointee_of(_attached_types(function, "arg_attrs")[at]):
                    continue
                if function.name != "llvm.func":
                    message = f"before LLVM 16 the `{name}` of @{name_of(function)} needs a typed pointer"
                    raise Blocked(message, "Lower the function to `llvm.func` first.")
                _retype_parameter(function, at, stated.value, calls[function], rewriter)
        convert_each(function, "arg_attrs", lambda name, value, _: ir.UNIT if name in TYPED else value)


@step(
    "llvm.parameter-types",
    release=16,
    as_is="misread",
    reason="`llvm.byval`, `llvm.sret` and their kin state the type that their pointer points to.",
    ops=FUNCTIONS,
    back=OnModule(FUNCTIONS, _types_into_pointers),
    example="""
        "llvm.func"() ({
        ^entry(%p: !llvm.ptr<i64>):
          "llvm.return"() : () -> ()
        }) {arg_attrs = [{llvm.byval}], function_type = !llvm.func<void (ptr<i64>)>, sym_name = "f"} : () -> ()
    """,
)
def parameter_types(op: ir.Op, rewriter: StepRewriter) -> None:
    convert_each(op, "arg_attrs", _with_pointee)


@step(
    "llvm.inapplicable-parameter-attributes",
    release=17,
    reason="An argument or a result may only have the `llvm.*` attributes that can apply to it.",
    ops=FUNCTIONS,
    back=NOTHING_TO_UNDO,
    example="""
        "llvm.func"() ({}) {arg_attrs = [{llvm.noalias}], function_type = !llvm.func<void (i64)>, sym_name = "f"}
            : () -> ()
    """,
)
def inapplicable_parameter_attributes(op: ir.Op, rewriter: StepRewriter) -> None:
    def drop(name: str) -> None:
        rewriter.warn(op, f"`{name}` is dropped where it cannot apply")

    def on_argument(name: str, value: ir.Attribute, type: ir.Type) -> ir.Attribute | None:
        is_unusable = (
            value == ir.FALSE if name in _FLAGS else name in _NUMBERS and not isinstance(value, ir.IntegerAttr)
        )
        if is_unusable or not _applies_to(name, type):
            drop(name)
            return None
        return ir.UNIT if name in _FLAGS else _with_pointee(name, value, type)

    def on_result(name: str, value: ir.Attribute, type: ir.Type) -> ir.Attribute | None:
        if name in _ONLY_FOR_ARGUMENTS or (name.startswith("llvm.") and is_llvm(type, "void")):
            drop(name)
            return None
        return on_argument(name, value, type)

    convert_each(op, "arg_attrs", on_argument)
    convert_each(op, "res_attrs", on_result)
