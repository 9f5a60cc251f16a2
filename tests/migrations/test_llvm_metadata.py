"""Metadata ops, loop options, debug info and data layouts, judged by the LLVM IR that they are exported as."""

import re

import pytest

import irupgrade
from tests.builds import FIXTURES, bytecode, generic, opt, run, toolchain
from tests.fragments import ops_named, upgrade

FORMS = pytest.mark.parametrize("form", [generic, bytecode])


def exported(release, ir):
    translate = toolchain(release) / "bin" / "mlir-translate"
    return run(translate, "--mlir-to-llvmir", stdin=ir.encode() if isinstance(ir, str) else ir).decode()


def upgraded(text, form, source=16):
    """`text` as its release writes it in `form`, upgraded to the same form."""
    written = form(source, text, "--mlir-print-debuginfo")
    if form is bytecode:
        return irupgrade.upgrade(written, to=22).to_bytes()
    return irupgrade.upgrade(written.encode(), to=22, from_=source).to_text()


def metadata_of(llvm_ir, kind):
    """Each attachment of this kind, with the nodes that it refers to written out."""
    nodes = dict(re.findall(r"^(!\d+) = (.*)$", llvm_ir, re.MULTILINE))

    def expand(name):
        return re.sub(r"!\d+", lambda inner: "self" if inner[0] == name else expand(inner[0]), nodes[name])

    return [expand(name) for name in re.findall(rf"!{kind} (!\d+)", llvm_ir)]


@FORMS
def test_each_inlined_call_has_its_own_copies_of_the_scopes(form):
    source = (FIXTURES / "reports" / "16" / "llvm_alias_scope_metadata.mlir").read_text()
    assert opt(16, source, "--inline").count("llvm.call") == 2

    inlined = generic(22, upgraded(source, form), "--inline")
    assert "llvm.call" not in inlined
    scopes = [
        re.findall(r"alias_scope<id = (.+?), domain = <id = (.+?), description", line)
        for line in inlined.splitlines()
        if "alias_scopes" in line
    ]
    copies = list(zip(scopes[::2], scopes[1::2], strict=True))  # the function itself, and its two calls
    assert len(copies) == 3
    for load, store in copies:
        assert load == store[::-1]
        assert load[0][1] == load[1][1]
    assert len({scope for load, _ in copies for scope, _ in load}) == 6
    assert len({load[0][1] for load, _ in copies}) == 3


def test_scopes_with_one_name_in_two_modules_stay_apart():
    module = """
    "builtin.module"() ({
      "llvm.metadata"() ({
        "llvm.alias_scope_domain"() {sym_name = "d"} : () -> ()
        "llvm.alias_scope"() {domain = @d, sym_name = "s"} : () -> ()
      }) {sym_name = "m"} : () -> ()
      "test.access"() {alias_scopes = [@m::@s]} : () -> ()
    }) : () -> ()
    """
    text = irupgrade.upgrade((module * 2).encode(), from_=16).to_text()
    first, second = (op.attributes["alias_scopes"] for op in ops_named(text, "test.access"))
    assert first != second


def test_a_reference_to_no_metadata_is_a_blocker():
    text = """
    "llvm.metadata"() ({
      "llvm.access_group"() {sym_name = "g"} : () -> ()
    }) {sym_name = "m"} : () -> ()
    "test.access"() {access_groups = [@m::@other]} : () -> ()
    """
    with pytest.raises(irupgrade.BlockedError, match="@other, which is not defined"):
        upgrade(text, 16)


@FORMS
def test_tbaa_is_exported_as_before(form):
    source = """
    llvm.metadata @tbaa {
      llvm.tbaa_tag @second {access_type = @int, base_type = @pair, offset = 4 : i64, constant}
      llvm.tbaa_tag @plain {access_type = @int, base_type = @int, offset = 0 : i64}
      llvm.tbaa_type_desc @pair {id = "pair<a, b>", members = {<@int, 0>, <@int, 4>}}
      llvm.tbaa_type_desc @int {id = "int", members = {<@root, 0>}}
      llvm.tbaa_root @root {id = "C"}
    }
    llvm.func @f(%p: !llvm.ptr) {
      %0 = llvm.load %p {llvm.tbaa = [@tbaa::@second]} : !llvm.ptr -> i32
      llvm.store %0, %p {llvm.tbaa = [@tbaa::@plain]} : i32, !llvm.ptr
      llvm.return
    }
    """
    tags = metadata_of(exported(22, upgraded(source, form)), "tbaa")
    assert len(tags) == 2
    assert tags == metadata_of(exported(16, source), "tbaa")


LOOP = """
llvm.func @f(%p: !llvm.ptr<i32>) {
  llvm.br ^loop
^loop:
  %0 = llvm.load %p {access_groups = [@groups::@a]} : !llvm.ptr<i32>
  llvm.store %0, %p {access_groups = [@groups::@b]} : !llvm.ptr<i32>
  llvm.br ^loop {llvm.loop = {parallel_access = [@groups::@b], options = #llvm.loopopts<OPTIONS>}}
}
llvm.metadata @groups {
  llvm.access_group @a
  llvm.access_group @b
  llvm.return
}
"""


@pytest.mark.parametrize(("source", "form"), [(14, generic), (16, generic), (16, bytecode)])
def test_a_loop_keeps_its_options_and_its_access_group(source, form):
    options = "disable_unroll = true, disable_licm = true, interleave_count = 3, pipeline_initiation_interval = 2"
    llvm_ir = exported(22, upgraded(LOOP.replace("OPTIONS", options), form, source))
    loaded, stored = re.findall(r"!llvm.access.group (!\d+)", llvm_ir)
    assert re.findall(r'"llvm.loop.parallel_accesses", (!\d+)', llvm_ir) == [stored] != [loaded]
    [loop] = metadata_of(llvm_ir, "llvm.loop")
    for hint in ('unroll.disable"', 'licm.disable"', 'interleave.count", i32 3', 'initiationinterval", i32 2'):
        assert hint in loop


def test_not_disabling_unrolling_does_not_ask_for_it():
    assert "unroll" not in exported(22, upgraded(LOOP.replace("OPTIONS", "disable_unroll = false"), generic))


DEBUG_INFO = """
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true,
  emissionKind = Full>
#void = #llvm.di_subroutine_type<types = #llvm.di_void_result_type>
#f = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", file = #file,
  subprogramFlags = "Definition|Optimized", type = #void>
#g = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "g", file = #file,
  subprogramFlags = "Definition|Optimized", type = #void>
#x = #llvm.di_local_variable<scope = #llvm.di_lexical_block<scope = #f>, name = "x">
llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.intr.dbg.addr #x = %p : !llvm.ptr loc("a.c":2:1)
  MORE
  llvm.return
} loc(fused<#f>["a.c":1:1])
llvm.func @g() {
  llvm.return
} loc(fused<#g>["a.c":5:1])
"""


@FORMS
def test_debug_info_has_one_node_for_what_was_one_attribute(form):
    llvm_ir = exported(22, upgraded(DEBUG_INFO.replace("MORE", ""), form))
    assert llvm_ir.count("distinct !DICompileUnit(") == 1
    assert llvm_ir.count("distinct !DISubprogram(") == 2
    assert llvm_ir.count("#dbg_declare(") == 1
    assert "!{null}" in llvm_ir


def test_inlined_code_keeps_its_scope_and_its_line():
    inlined = 'llvm.call @g() : () -> () loc(fused<#g>[callsite("a.c":6:3 at fused<#f>["a.c":3:1])])'
    llvm_ir = exported(22, upgraded(DEBUG_INFO.replace("MORE", inlined), generic))
    [scope] = re.findall(r"DILocation\(line: 6, column: 3, scope: (!\d+), inlinedAt", llvm_ir)
    assert f'{scope} = distinct !DISubprogram(name: "g"' in llvm_ir


def test_a_variable_that_moves_is_not_declared_at_one_address():
    source = generic(16, DEBUG_INFO.replace("MORE", "llvm.intr.dbg.addr #x = %q : !llvm.ptr"))
    result = irupgrade.upgrade(source.encode(), from_=16)
    assert "dbg." not in result.to_text()
    assert [warning.step for warning in result.report.warnings] == ["llvm.dbg-addr"] * 2


def test_a_recursive_type_still_refers_to_itself():
    source = """
    #file = #llvm.di_file<"a.c" in "/src">
    #self = #llvm.di_composite_type<tag = DW_TAG_null, recId = distinct[0]<>>
    #next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self>
    #list = #llvm.di_composite_type<tag = DW_TAG_structure_type, recId = distinct[0]<>, name = "l", elements = #next>
    #head = #llvm.di_global_variable<name = "head", file = #file, line = 1, type = #list, isDefined = true>
    llvm.mlir.global @head() {dbg_expr = #llvm.di_global_variable_expression<var = #head, expr = <>>} : i64
    """
    llvm_ir = exported(22, upgraded(source, generic, 19))
    [structure] = re.findall(r"(!\d+) = .*!DICompositeType", llvm_ir)
    assert f"baseType: {structure}" in llvm_ir
    assert re.search(r"@head = .*!dbg", llvm_ir)


def test_a_list_that_its_own_release_prints_too_early_is_put_last():
    source = """
    #int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
    #array = #llvm.di_composite_type<tag = DW_TAG_array_type, rank = <[DW_OP_lit1]>, elements = #int, #int>
    module attributes {test.type = #array} {}
    """
    assert generic(22, upgraded(source, generic, 20)) == generic(22, source)


def test_a_data_layout_is_exported_as_before():
    source = """
    module attributes {dlti.dl_spec = #dlti.dl_spec<
      #dlti.dl_entry<"dlti.endianness", "big">,
      #dlti.dl_entry<index, 32 : i32>,
      #dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi32>>,
      #dlti.dl_entry<f80, dense<128> : vector<2xi32>>,
      #dlti.dl_entry<!llvm.ptr<3>, dense<[32, 32, 64]> : vector<3xi32>>>} {}
    """
    before, after = (
        re.search(r'datalayout = "(.*)"', each)[1].split("-")
        for each in (exported(17, source), exported(22, upgraded(source, generic, 17)))
    )
    assert {"E", "i64:32:64", "f80:128"} <= set(before) & set(after)
    assert [each[:11] for each in after if each.startswith("p3")] == ["p3:32:32:64"]


def test_the_layout_of_a_foreign_type_is_left_alone():
    entry = "#dlti.dl_entry<!other.type, dense<8> : vector<2xi32>>"
    assert entry in upgrade(f'"test.op"() {{sym_name = "s", entry = {entry}}} : () -> ()', 17).to_text()
