"""The llvm dialect's binary attributes, and distinct attributes in the entries that are text."""

import re

import pytest

import irupgrade
from irupgrade.bytecode.container import Container
from irupgrade.bytecode.primitives import varint
from irupgrade.dialects.llvm.bytecode import dwarf
from irupgrade.dialects.llvm.bytecode import layouts as llvm_layouts
from tests.builds import bytecode, generic, run, toolchain

EVERY_KIND = r"""
#file = #llvm.di_file<"a \"b\".c" in "/src//é">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc, v=1",
  isOptimized = true, emissionKind = LineTablesOnly, nameTableKind = GNU>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "", baseType = #self, sizeInBits = 64,
  alignInBits = 8, offsetInBits = 16, dwarfAddressSpace = 0, extraData = #int>
#space = #llvm.di_namespace<name = "ns", scope = #file, exportSymbols = false>
#range = #llvm.di_subrange<count = 4 : i64, lowerBound = -1 : i32, stride = #llvm.di_expression<[DW_OP_deref]>>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", file = #file,
  line = 3, scope = #space, baseType = #int, flags = "Public|Vector|NonTrivial", sizeInBits = 128, alignInBits = 64,
  dataLocation = <[DW_OP_push_object_address]>, rank = <>, allocated = <[DW_OP_lit0]>, associated = <[DW_OP_lit1]>,
  elements = #next, #range>
#used = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, file = #file,
  line = 2, name = "n", elements = #int>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "f", linkageName = "_f",
  file = #file, line = 5, scopeLine = 6, subprogramFlags = "Definition|Optimized",
  type = <callingConvention = DW_CC_normal, types = #llvm.di_null_type, #list>, retainedNodes = #used>
#g = #llvm.di_subprogram<name = "g", annotations = #llvm.di_annotation<name = "a", value = "b">>
#block = #llvm.di_lexical_block<scope = #f, file = #file, line = 7, column = 8>
#inner = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 0>
#x = #llvm.di_local_variable<scope = #inner, name = "x", file = #file, line = 9, arg = 1, alignInBits = 32,
  type = #int, flags = Artificial>
#count = #llvm.di_global_variable<scope = #unit, name = "count", linkageName = "_c", file = #file, line = 0,
  type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 8>
#where = #llvm.di_expression<[DW_OP_constu(18446744073709551615), DW_OP_LLVM_convert(8, DW_ATE_signed)]>
#group = #llvm.access_group<id = distinct[3]<>>
#start = loc(fused<#block>["a.c":7:8])
#loop = #llvm.loop_annotation<disableNonforced = false, vectorize = <width = 4 : i32>, interleave = <count = 2 : i32>,
  unroll = <full = true>, unrollAndJam = <disable = true>, licm = <disable = true>, distribute = <disable = true>,
  pipeline = <disable = true>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>, mustProgress = true,
  isVectorized = false, startLoc = #start, endLoc = #start, parallelAccesses = #group>
"builtin.module"() ({
^bb0:
}) {test.all = [#x, #g, #loop, #group, #llvm.di_label<scope = #f, name = "out", file = #file, line = 4>,
  #llvm.di_global_variable_expression<var = #count, expr = #where>]} : () -> ()
"""


def every_kind_of_23():
    text = EVERY_KIND.replace("retainedNodes = #used", "retainedNodes = [#used]")
    for old, more in {
        "extraData = #int": "file = #file, line = 61, scope = #file, flags = Artificial",
        "nameTableKind = GNU": 'isDebugInfoForProfiling = true, splitDebugFilename = "x", importedEntities = #file',
        "rank = <>": 'identifier = "id", discriminator = #next',
    }.items():
        text = text.replace(old, f"{old}, {more}")
    return text


FUNCTION = """
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true,
  emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file,
  subprogramFlags = Definition, type = <>>
#x = #llvm.di_local_variable<scope = #f, name = "x">
llvm.func @f(%x: i32) {
  llvm.intr.dbg.value #x = %x : i32 loc("a.c":2:1)
  llvm.return
} loc(fused<#f>["a.c":1:1])
"""

SCOPES = """
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {alias_scopes = [LOADED]} : !llvm.ptr -> i32
  llvm.store %0, %p {alias_scopes = [#b], noalias_scopes = [#a]} : i32, !llvm.ptr
  llvm.return
}
"""


def holding(attributes):
    return f'"builtin.module"() ({{\n^bb0:\n}}) {{test.all = [{", ".join(attributes)}]}} : () -> ()'


def upgraded(text, source, target):
    return irupgrade.upgrade(generic(source, text, "--mlir-print-debuginfo").encode(), to=target, from_=source)


def binary_entries(data):
    return [each for each in Container(data, "test").entries if each.dialect == "llvm" and each.is_binary]


@pytest.mark.parametrize(("release", "text"), [(22, EVERY_KIND), (23, every_kind_of_23())], ids=["22", "23"])
def test_every_binary_attribute_is_read_and_written_as_its_release_does(release, text):
    theirs, expected = bytecode(release, text), generic(release, text)
    codes = {theirs[each.start] >> 1 for each in binary_entries(theirs)}
    assert codes == set(range(len(llvm_layouts.BY_RELEASE[release])))
    for source in (theirs, text.encode(), expected.encode()):
        result = irupgrade.upgrade(source, to=release, from_=release)
        assert generic(release, result.to_text()) == generic(release, result.to_bytes()) == expected
        assert len(binary_entries(result.to_bytes())) == len(binary_entries(theirs))
        assert result.report.warnings == ()


def test_debug_info_of_22_reaches_23():
    expected = generic(23, EVERY_KIND.replace("retainedNodes = #used", "retainedNodes = [#used]"))
    result = irupgrade.upgrade(bytecode(22, EVERY_KIND), to=23)
    assert generic(23, result.to_text()) == generic(23, result.to_bytes()) == expected


def test_every_dwarf_constant_has_the_number_that_llvm_22_gives_it():
    unit = 'id = distinct[0]<>, file = <"a" in "b">, isOptimized = true, emissionKind = Full'
    templates = {
        dwarf.TAGS: "#llvm.di_derived_type<tag = {}>",
        dwarf.ENCODINGS: '#llvm.di_basic_type<name = "t", encoding = {}>',
        dwarf.LANGUAGES: f"#llvm.di_compile_unit<sourceLanguage = {{}}, {unit}>",
        dwarf.CONVENTIONS: "#llvm.di_subroutine_type<callingConvention = {}>",
        dwarf.OPERATIONS: "#llvm.di_expression<[{}]>",
    }
    text = holding(template.format(name) for constants, template in templates.items() for name in constants.by_name)
    assert generic(22, irupgrade.upgrade(text.encode(), to=22, from_=22).to_bytes()) == generic(22, text)


def test_a_parameter_that_the_binary_form_lacks_is_kept_as_text():
    text = FUNCTION.replace("emissionKind = Full", 'emissionKind = Full, splitDebugFilename = "a.dwo"')
    result = upgraded(text, 22, 22)
    assert generic(22, result.to_bytes(), "--mlir-print-debuginfo").count("a.dwo") == 2
    assert result.report.warnings == ()


def test_other_layouts_are_not_misread():
    data = irupgrade.upgrade(EVERY_KIND.encode(), to=22, from_=22).to_bytes()
    shifted = bytearray(data)
    for entry in binary_entries(data):  # as in a build whose list of attributes has one more at its head
        shifted[entry.start] += 2
    with pytest.raises(irupgrade.InputError, match="not laid out as in its release"):
        irupgrade.upgrade(bytes(shifted), to=22)


def test_a_constant_with_no_name_stays_binary():
    text = holding(["#llvm.di_derived_type<tag = DW_TAG_typedef>"])
    data = bytearray(irupgrade.upgrade(text.encode(), to=22, from_=22).to_bytes())
    [entry] = binary_entries(bytes(data))
    data[entry.start + 1 : entry.start + 2] = varint(0x7F)
    result = irupgrade.upgrade(bytes(data), to=22)
    assert data[entry.start : entry.end] in result.to_bytes()
    with pytest.raises(irupgrade.BlockedError, match="own binary encoding"):
        result.to_text()


@pytest.mark.parametrize("source", [19, 21])
def test_debug_info_that_older_bytecode_split_is_whole_again(source):
    result = irupgrade.upgrade(bytecode(source, FUNCTION), to=22)
    for output in (result.to_bytes(), result.to_text().encode()):
        exported = run(toolchain(22) / "bin" / "mlir-translate", "--mlir-to-llvmir", stdin=output).decode()
        assert exported.count("!DISubprogram(") == exported.count("!DICompileUnit(") == 1
        assert "#dbg_value" in exported


def test_subprograms_that_look_alike_stay_apart():
    alike = [f'#llvm.di_subprogram<id = distinct[{number}]<>, name = "f">' for number in range(2)]
    text = irupgrade.upgrade(bytecode(21, holding(alike)), to=22).to_text()
    assert len(set(re.findall(r"distinct\[\d+\]", text))) == 2


def test_debug_info_in_older_bytecode_comes_with_a_warning():
    result = upgraded(FUNCTION, 19, 21)
    result.to_text()
    assert result.report.warnings == ()
    result.to_bytes()
    [warning] = result.report.warnings
    assert "#llvm.di_local_variable, #llvm.di_subprogram" in warning.message


@pytest.mark.parametrize("target", [20, 22])
def test_a_shared_domain_stays_shared(target):
    result = upgraded(SCOPES.replace("LOADED", "#a, #b"), 19, target)
    printed = generic(target, result.to_bytes())
    assert len(set(re.findall(r"domain = <id = ([^,>]+)", printed))) == 1
    assert len(set(re.findall(r"alias_scope<id = (distinct\[\d+\])", printed))) == 2
    assert result.report.warnings == ()


def test_splitting_a_domain_is_refused_where_it_would_change_what_aliases():
    with pytest.raises(irupgrade.BlockedError, match="several alias scopes of one domain"):
        upgraded(SCOPES.replace("LOADED", "#a, #b"), 19, 19).to_bytes()
    harmless = upgraded(SCOPES.replace("LOADED", "#a"), 19, 19)
    harmless.to_bytes()
    assert "#llvm.alias_scope" in harmless.report.warnings[0].message
