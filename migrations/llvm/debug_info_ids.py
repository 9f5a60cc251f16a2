"""Compile units and the subprograms that they define get distinct ids."""

from irupgrade import ir
from irupgrade.chain import Everywhere, Step
from irupgrade.dialects.llvm.parameters import (
    ContentNumbers,
    also_unnamed,
    is_llvm_attribute,
    llvm_attribute,
    llvm_parameters,
    sole_node,
)
from irupgrade.text.nodes.parameters import Parameters


class _Identify:
    """Those with the same contents were one attribute, and so one node in LLVM IR: they get the same id."""

    def __init__(self, module: ir.Module) -> None:
        self._module, self._content = module, ContentNumbers()
        self._identified: dict[int, ir.DialectAttr] = {}
        self._made: set[int] = set()

    def __call__(self, node: ir.Node) -> ir.Node | None:
        if not is_llvm_attribute(node, "di_compile_unit", "di_subprogram"):
            return None
        parameters = llvm_parameters(node)
        if node.mnemonic == "di_compile_unit":
            return None if "id" in parameters else self._with_id(node, parameters)
        unit = sole_node(parameters.get("compileUnit"))
        unit = unit and (self(unit) or unit)
        # A subprogram may go without an id, so only its compile unit shows that it is old.
        if unit is None or id(unit) not in self._made:
            return None
        parameters["compileUnit"] = [(unit,)]
        subprogram = llvm_attribute("di_subprogram", parameters)
        is_definition = any("Definition" in str(flags) for flags in parameters.get("subprogramFlags", ()))
        return self._with_id(subprogram, parameters) if is_definition and "id" not in parameters else subprogram

    def _with_id(self, node: ir.DialectAttr, parameters: Parameters) -> ir.DialectAttr:
        content = self._content(node)
        if content not in self._identified:
            identity = self._module.new_distinct(ir.UNIT)
            self._identified[content] = llvm_attribute(node.mnemonic, {"id": [(identity,)], **parameters})
            self._made.add(id(self._identified[content]))
        return self._identified[content]


def _without_id(node: ir.Node) -> ir.Node | None:
    if not is_llvm_attribute(node, "di_compile_unit", "di_subprogram"):
        return None
    parameters = llvm_parameters(node)
    return llvm_attribute(node.mnemonic, parameters) if parameters.pop("id", None) else None


debug_info_ids = Step(
    id="llvm.debug-info-ids",
    release=18,
    landed=("2023-11-06", "2024-01-23"),
    reason="A compile unit, and a subprogram that is a definition, have a distinct `id`.",
    action=Everywhere(per_module=_Identify, only_with="llvm"),
    covers=("#llvm.di_compile_unit", "id"),
    back=Everywhere(also_unnamed(_without_id), only_with="llvm"),
    example="""
        #file = #llvm.di_file<"a.c" in "/src">
        #unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
        #f = #llvm.di_subprogram<compileUnit = #unit, scope = #file, file = #file, subprogramFlags = Definition>
        "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "f"}> ({
          "llvm.return"() : () -> ()
        }) : () -> () loc(fused<#f>["a.c":1:1])
    """,
)
