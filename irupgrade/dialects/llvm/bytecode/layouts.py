"""The fields of the llvm dialect's binary attributes, as each release lays them out. Before LLVM 22 all are text."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.schema import load_schema

from . import dwarf

FIRST_WITH_LAYOUTS = 22


class Field:
    """Text leaves out a field that is absent or zero, unless it is `required`."""

    def __init__(self, name: str, required: bool = False) -> None:
        self.name, self.required = name, required


class Number(Field):
    pass


class OptionalNumber(Field):
    pass


class Boolean(Field):
    pass


class String(Field):
    pass


class Constant(Field):
    def __init__(self, name: str, required: bool = False, *, constants: dwarf.Constants) -> None:
        super().__init__(name, required)
        self.constants = constants


class Enum(Field):
    def __init__(self, name: str, required: bool = False, *, enum: str, is_bits: bool = False) -> None:
        super().__init__(name, required)
        self.enum, self.is_bits = enum, is_bits

    @property
    def cases(self) -> dict[str, int]:
        return dict(load_schema("llvm").enums.of(self.enum)[LATEST].cases)


class Reference(Field):
    """`kind` is the class of a builtin attribute, or how the mnemonic of one of the dialect's own begins."""

    def __init__(self, name: str, required: bool = False, *, kind: type[ir.Attribute] | str) -> None:
        super().__init__(name, required)
        self.kind = kind


class References(Reference):
    pass


Layouts = dict[str, tuple[Field, ...]]


def _text(name: str) -> Reference:
    return Reference(name, kind=ir.StringAttr)


def _node(name: str, required: bool = False) -> Reference:
    return Reference(name, required, kind="di_")


_TAG = Constant("tag", constants=dwarf.TAGS)
_NAME, _LINE = _text("name"), Number("line")
_FILE, _REQUIRED_FILE = Reference("file", kind="di_file"), Reference("file", True, kind="di_file")
_SCOPE, _REQUIRED_SCOPE = _node("scope"), _node("scope", True)
_FLAGS = Enum("flags", enum="DIFlags", is_bits=True)
_SIZE, _ALIGNMENT = Number("sizeInBits"), Number("alignInBits")
_RECURSION = (Reference("recId", kind=ir.DistinctAttr), Boolean("isRecSelf"))
_ELEMENTS = References("elements", kind="di_")

# In the order of their codes. An expression and its elements have a syntax of their own, and so code of their own.
LAYOUTS: Layouts = {
    "di_basic_type": (_TAG, String("name", True), _SIZE, Constant("encoding", constants=dwarf.ENCODINGS)),
    "di_compile_unit": (
        Reference("id", True, kind=ir.DistinctAttr),
        Constant("sourceLanguage", True, constants=dwarf.LANGUAGES),
        _REQUIRED_FILE,
        _text("producer"),
        Boolean("isOptimized", True),
        Enum("emissionKind", True, enum="DIEmissionKind"),
        Enum("nameTableKind", enum="DINameTableKind"),
    ),
    "di_composite_type": (
        *(*_RECURSION, _TAG, _NAME, _FILE, _LINE, _SCOPE, _node("baseType"), _FLAGS, _SIZE, _ALIGNMENT),
        *(Reference(name, kind="di_expression") for name in ("dataLocation", "rank", "allocated", "associated")),
        _ELEMENTS,
    ),
    "di_derived_type": (
        *(_TAG, _NAME, _node("baseType"), _SIZE, _ALIGNMENT, Number("offsetInBits")),
        *(OptionalNumber("dwarfAddressSpace"), _node("extraData")),
    ),
    "di_expression_elem": (),
    "di_expression": (),
    "di_file": (String("name", True), String("directory", True)),
    "di_global_variable": (
        *(_SCOPE, _NAME, _text("linkageName"), _REQUIRED_FILE, Number("line", True), _node("type", True)),
        *(Boolean("isLocalToUnit"), Boolean("isDefined"), _ALIGNMENT),
    ),
    "di_global_variable_expression": (
        Reference("var", True, kind="di_global_variable"),
        Reference("expr", kind="di_expression"),
    ),
    "di_imported_entity": (_TAG, _REQUIRED_SCOPE, _node("entity", True), _FILE, _LINE, _NAME, _ELEMENTS),
    "di_label": (_REQUIRED_SCOPE, _NAME, _FILE, _LINE),
    "di_lexical_block": (_REQUIRED_SCOPE, _FILE, _LINE, Number("column")),
    "di_lexical_block_file": (_REQUIRED_SCOPE, _FILE, Number("discriminator", True)),
    "di_local_variable": (_REQUIRED_SCOPE, _NAME, _FILE, _LINE, Number("arg"), _ALIGNMENT, _node("type"), _FLAGS),
    "di_namespace": (_NAME, _SCOPE, Boolean("exportSymbols", True)),
    "di_subprogram": (
        *(*_RECURSION, Reference("id", kind=ir.DistinctAttr), Reference("compileUnit", kind="di_compile_unit")),
        *(_SCOPE, _NAME, _text("linkageName"), _FILE, _LINE, Number("scopeLine")),
        Enum("subprogramFlags", enum="DISubprogramFlags", is_bits=True),
        Reference("type", kind="di_subroutine_type"),
        References("retainedNodes", kind=ir.Attribute),
        References("annotations", kind="di_"),
    ),
    "di_subrange": tuple(
        Reference(name, kind=ir.Attribute) for name in ("count", "lowerBound", "upperBound", "stride")
    ),
    "di_subroutine_type": (Constant("callingConvention", constants=dwarf.CONVENTIONS), References("types", kind="di_")),
    "loop_annotation": (
        Reference("disableNonforced", kind=ir.IntegerAttr),
        *(Reference(name, kind="loop_") for name in ("vectorize", "interleave", "unroll", "unrollAndJam", "licm")),
        *(Reference(name, kind="loop_") for name in ("distribute", "pipeline", "peeled", "unswitch")),
        *(Reference(name, kind=ir.IntegerAttr) for name in ("mustProgress", "isVectorized")),
        *(Reference(name, kind=ir.Location) for name in ("startLoc", "endLoc")),
        References("parallelAccesses", kind="access_group"),
    ),
}
MNEMONICS = tuple(LAYOUTS)


def _inserted(fields: tuple[Field, ...], **before: tuple[Field, ...]) -> tuple[Field, ...]:
    """With more fields in front of those that are named."""
    return tuple(each for field in fields for each in (*before.get(field.name, ()), field))


def _compile_unit(language: Field) -> tuple[Field, ...]:
    """Since it can be recursive."""
    return (
        *(*_RECURSION, Reference("id", kind=ir.DistinctAttr), language),
        *(_FILE, _text("producer"), Boolean("isOptimized", True), Enum("emissionKind", True, enum="DIEmissionKind")),
        *(Boolean("isDebugInfoForProfiling"), Enum("nameTableKind", enum="DINameTableKind")),
        *(_text("splitDebugFilename"), References("importedEntities", kind="di_")),
    )


_OF_23 = LAYOUTS | {
    "di_compile_unit": _compile_unit(Constant("sourceLanguage", constants=dwarf.LANGUAGES)),
    "di_composite_type": _inserted(
        LAYOUTS["di_composite_type"], elements=(_text("identifier"), Reference("discriminator", kind="di_derived_type"))
    ),
    "di_derived_type": (
        *_inserted(LAYOUTS["di_derived_type"][:-1], baseType=(_FILE, _LINE, _SCOPE)),
        *(_FLAGS, Reference("extraData", kind=ir.Attribute)),
    ),
}
BY_RELEASE = {FIRST_WITH_LAYOUTS: LAYOUTS, 23: _OF_23}

# What builds after the last of those were seen to write.
LATER = _OF_23 | {
    "di_compile_unit": _compile_unit(Reference("sourceLanguage", kind="di_source_language")),
    "loop_annotation": _inserted(
        LAYOUTS["loop_annotation"],
        disableNonforced=(Reference("id", kind=ir.DistinctAttr),),
        startLoc=(Number("align"),),
    ),
}
# These are as long as what they replace. They came in the weeks in which the builtin dialect began to write a version.
VERSIONED: Layouts = {"di_basic_type": (_TAG, _NAME, *LAYOUTS["di_basic_type"][2:])}
