"""Debug info that an older release has no room for is left out. No result depends on it."""

import re
from functools import partial

from irupgrade import ir
from irupgrade.chain import Blocked, Everywhere, Step, StepRewriter, expansion
from irupgrade.dialects.llvm.parameters import (
    also_unnamed,
    is_llvm_attribute,
    llvm_attribute,
    llvm_parameters,
    sole_node,
    unbracketed,
)
from irupgrade.schema import load_schema
from irupgrade.text.nodes.parameters import Parameters, arguments_of

_FIRST_WITH_DEBUG_INFO = 16
_NOTHING = ir.DialectAttr("llvm", ("di_null_type",))  # stands in for a node until its parent leaves it out
_NO_DEBUG_INFO = ir.StringAttr("no debug info")
_NO_FILE = ir.DialectAttr("llvm", ('di_file<"" in "">',))
_LANGUAGE = re.compile(r"DW_LANG_\w+")
_SCOPES = ("di_common_block", "di_module", "di_namespace")
_NOT_BY_NAME = ("di_file", "di_expression", "di_expression_elem", "di_null_type")
_LISTS = ("elements", "retainedNodes", "annotations", "importedEntities")
_OF_WAYS_BACK = {("di_compile_unit", "id"), ("di_subprogram", "id"), ("di_composite_type", "isRecSelf")}
# For parameters that used to be required.
_NEUTRAL: dict[str, str | ir.Node] = {
    **dict.fromkeys(("name", "producer"), '""'),
    **dict.fromkeys(("file", "scope"), _NO_FILE),
    "baseType": _NOTHING,
    "emissionKind": "None",
    "isOptimized": "false",
    "sourceLanguage": "DW_LANG_C",
    "subprogramFlags": "Optimized",  # there is no way to spell none
    "tag": "DW_TAG_unspecified_type",
}


def _stand_in(node: ir.DialectAttr) -> ir.Node:
    if node.mnemonic in _SCOPES:
        return sole_node(llvm_parameters(node).get("scope")) or _NO_FILE
    if node.mnemonic == "di_string_type":
        name = llvm_parameters(node).get("name", [('""',)])
        return llvm_attribute("di_basic_type", {"tag": [(_NEUTRAL["tag"],)], "name": name})
    return _NOTHING


def _is_integer(value: ir.Body) -> bool:
    return isinstance(value[0], ir.IntegerAttr) or (isinstance(value[0], str) and not value[0].startswith("#"))


def _without_newer_values(mnemonic: str, parameters: Parameters, release: int) -> None:
    """What the schemas do not show: parameters that came to take more."""
    for name in filter(parameters.__contains__, _LISTS):
        if (_NOTHING,) in (items := unbracketed(parameters[name])):
            parameters[name] = [each for each in items if each != (_NOTHING,)]
    if release == 23 and unbracketed(parameters.get("retainedNodes", [])):
        parameters.pop("annotations", None)  # only the last list can be read without brackets
    if release == 23 and not isinstance(sole_node(parameters.get("extraData")), ir.DialectAttr):
        parameters.pop("extraData", None)
    if release == 23 and mnemonic == "di_compile_unit" and "id" not in parameters and "recId" in parameters:
        parameters["id"] = parameters["recId"]
    if release == 19 and parameters.get("tag") == [("DW_TAG_null",)] and "recId" in parameters:
        parameters.update(tag=[("DW_TAG_structure_type",)], flags=[("FwdDecl",)])
    if release == 19 and mnemonic == "di_subrange":
        for name in [name for name, [value] in parameters.items() if not _is_integer(value)]:
            del parameters[name]


def _as_before(release: int, node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectAttr) or node.dialect != "llvm" or not node.mnemonic.startswith("di_"):
        return None
    mnemonic, history = node.mnemonic, load_schema("llvm").attributes.of(node.mnemonic)
    if release not in history or mnemonic == _NOTHING.mnemonic:
        return None
    if release - 1 not in history:
        return _stand_in(node)
    if mnemonic in _NOT_BY_NAME:
        return None
    stated, older = llvm_parameters(node), {each.name: each.count for each in history[release - 1].parameters}
    parameters = dict(stated)
    _without_newer_values(mnemonic, parameters, release)
    parameters = {name: each for name, each in parameters.items() if name in older or (mnemonic, name) in _OF_WAYS_BACK}
    for name in [name for name, count in older.items() if count == "one" and name not in parameters]:
        if name not in _NEUTRAL:
            raise Blocked(f"before LLVM {release} `#llvm.{mnemonic}` needs a `{name}`", "Strip the debug info.")
        parameters[name] = [(_NEUTRAL[name],)]
    return None if parameters == stated else llvm_attribute(mnemonic, parameters)


def _without_debug_info(node: ir.Node) -> ir.Node | None:
    if isinstance(node, ir.DialectAttr) and node.dialect == "llvm" and node.mnemonic.startswith("di_"):
        return _NO_DEBUG_INFO
    if isinstance(node, ir.FusedLoc) and node.metadata is _NO_DEBUG_INFO:
        return ir.FusedLoc(node.locations, None)
    return None


def _leaving_out(release: int, example: str) -> Step:
    replace = also_unnamed(partial(_as_before, release)) if release > _FIRST_WITH_DEBUG_INFO else _without_debug_info
    warning = f"the debug info that first appears in LLVM {release} is dropped"
    return Step(
        id=f"llvm.debug-info-of-{release}",
        release=release,
        reason=f"The debug info that came with LLVM {release} is left out.",
        action=Everywhere(replace, only_with="llvm", warning=warning),
        example=f'%0 = "llvm.mlir.undef"() {{debug.info = #llvm.{example}}} : () -> i32',
        is_only_down=True,
    )


def _as_in_last_schema(node: ir.Node) -> ir.Node | None:
    """No schema describes LLVM 24, so what LLVM 23 does not know is taken to be new."""
    if not isinstance(node, ir.DialectAttr) or node.dialect != "llvm" or node.mnemonic in _NOT_BY_NAME:
        return None
    shape = load_schema("llvm").attributes.of(node.mnemonic).get(23)
    if shape is None or not node.mnemonic.startswith(("di_", "loop_")):
        return None
    stated, known = llvm_parameters(node), {each.name for each in shape.parameters}
    parameters = {name: values for name, values in stated.items() if name in known}
    if is_llvm_attribute(language := sole_node(parameters.get("sourceLanguage")), "di_source_language_name"):
        parameters["sourceLanguage"] = llvm_parameters(language).get("language", parameters["sourceLanguage"])
    if "sourceLanguage" in parameters and not _LANGUAGE.fullmatch(str(parameters["sourceLanguage"][0][0])):
        raise Blocked("before LLVM 24 a `sourceLanguage` is just one `DW_LANG_` name", "Name the language that way.")
    return None if parameters == stated else llvm_attribute(node.mnemonic, parameters)


_UNIT = 'id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a.c" in "">, isOptimized = true, emissionKind = Full'
NEWER_DEBUG_INFO = [
    Step(
        id="llvm.debug-info-of-24",
        release=24,
        reason="The parameters that debug info and loop annotations gained after LLVM 23 are left out.",
        action=Everywhere(
            also_unnamed(_as_in_last_schema),
            only_with="llvm",
            warning="the debug info and loop hints that came after LLVM 23 are dropped",
        ),
        example='%0 = "llvm.mlir.undef"() {a.loop = #llvm.loop_annotation<id = distinct[0]<>, align = 16>} : () -> i32',
        is_only_down=True,
    ),
    _leaving_out(23, "di_derived_type<tag = DW_TAG_member, line = 3>"),
    _leaving_out(22, f'di_compile_unit<{_UNIT}, splitDebugFilename = "a.dwo">'),
    _leaving_out(20, 'di_local_variable<scope = #llvm.di_file<"a.c" in "">, flags = Artificial>'),
    _leaving_out(19, f"di_compile_unit<{_UNIT}, nameTableKind = None>"),
    _leaving_out(18, 'di_module<name = "m">'),
    _leaving_out(17, 'di_namespace<name = "n", exportSymbols = false>'),
    _leaving_out(16, 'di_file<"a.c" in "">'),
]


@expansion(
    "llvm.debug-expressions",
    release=18,
    reason="A variable whose value is given by an expression is no longer described.",
    ops=["llvm.intr.dbg.declare", "llvm.intr.dbg.value"],
    example="""
        #x = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">>
        "llvm.intr.dbg.value"(%p) <{locationExpr = #llvm.di_expression<[DW_OP_deref]>, varInfo = #x}> : (i64) -> ()
    """,
)
def debug_expressions(op: ir.Op, rewriter: StepRewriter) -> None:
    expression = op.attributes.pop("locationExpr", None)
    if is_llvm_attribute(expression, "di_expression") and arguments_of(expression):
        rewriter.warn(op, "it is dropped: its `locationExpr` first appears in LLVM 18")
        rewriter.erase(op)
