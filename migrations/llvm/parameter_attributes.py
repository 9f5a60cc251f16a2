"""The `llvm.*` attributes of a function's arguments and results."""

from collections.abc import Callable, Sequence

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step
from irupgrade.dialects.llvm.types import as_signature, is_llvm, pointee_of


def _names(text: str) -> frozenset[str]:
    return frozenset(f"llvm.{name}" for name in text.split())


_FUNCTIONS = ("llvm.func", "func.func", "gpu.func")
_TYPES = _names("byval byref sret inalloca preallocated")
_NUMBERS = _names("align dereferenceable dereferenceable_or_null")
_POINTER_FLAGS = _names("noalias readonly readnone writeonly nest nocapture nofree nonnull")
_EXTENSIONS = _names("signext zeroext")
_FLAGS = _POINTER_FLAGS | _EXTENSIONS | _names("noundef inreg returned")
_ONLY_FOR_ARGUMENTS = _TYPES | _names(
    "allocalign allocptr alignstack nest nocapture nofree readnone readonly returned writeonly"
)

_Convert = Callable[[str, ir.Attribute, ir.Type], ir.Attribute | None]


def _convert_each(op: ir.Op, list_name: str, convert: _Convert) -> None:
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
    return name not in _TYPES | _NUMBERS | _POINTER_FLAGS or is_llvm(type, "ptr")


def _with_pointee(name: str, value: ir.Attribute, type: ir.Type) -> ir.Attribute:
    if name not in _TYPES or isinstance(value, ir.TypeAttr) or not _applies_to(name, type):
        return value
    if pointee := pointee_of(type):
        return ir.TypeAttr(pointee)
    raise Blocked(f"`{name}` now needs a type, and its argument is no typed pointer", f"Write `{name} = TYPE`.")


@step(
    "llvm.parameter-types",
    release=16,
    as_is="misread",
    reason="`llvm.byval`, `llvm.sret` and their kin state the type that their pointer points to.",
    ops=_FUNCTIONS,
    back=NOTHING_TO_UNDO,
    example="""
        "llvm.func"() ({}) {arg_attrs = [{llvm.byval}], function_type = !llvm.func<void (ptr<i64>)>, sym_name = "f"}
            : () -> ()
    """,
)
def parameter_types(op: ir.Op, rewriter: StepRewriter) -> None:
    _convert_each(op, "arg_attrs", _with_pointee)


@step(
    "llvm.inapplicable-parameter-attributes",
    release=17,
    reason="An argument or a result may only have the `llvm.*` attributes that can apply to it.",
    ops=_FUNCTIONS,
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

    _convert_each(op, "arg_attrs", on_argument)
    _convert_each(op, "res_attrs", on_result)
