"""What the llvm dialect's ways back produce, as the real older releases export it to LLVM IR."""

import re

import pytest

import irupgrade
from tests.builds import bytecode, generic, run, toolchain

RELEASES = range(14, 23)

# As a C compiler writes it, with a recursive type, a loop's hints and attributes on a call.
FROM_A_COMPILER = """
target datalayout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128"
%node = type { i32, ptr }
@head = global %node zeroinitializer, !dbg !20
@names = constant [2 x ptr] [ptr @head, ptr null]
declare i32 @visit(ptr noundef)
define i32 @walk(ptr noundef %list) #0 !dbg !4 {
entry:
  %slot = alloca ptr
    #dbg_declare(ptr %slot, !11, !DIExpression(), !12)
  store ptr %list, ptr %slot, !tbaa !30
  br label %loop
loop:
  %at = phi ptr [ %list, %entry ], [ %next, %loop ]
  %seen = tail call i32 @visit(ptr noundef %at), !dbg !12
  %link = getelementptr inbounds nuw %node, ptr %at, i32 0, i32 1
  %next = load ptr, ptr %link, !tbaa !30
  %done = icmp eq ptr %next, null
  br i1 %done, label %exit, label %loop, !llvm.loop !40
exit:
  %twice = add nsw i32 %seen, %seen
  ret i32 %twice
}
attributes #0 = { noinline nounwind uwtable memory(read) "frame-pointer"="all" "target-features"="+sse,+sse2" }
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug,
  nameTableKind: None, globals: !{!20})
!1 = !DIFile(filename: "a.c", directory: "/src")
!4 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 2, type: !5, spFlags: DISPFlagDefinition, unit: !0,
  retainedNodes: !{!11})
!5 = !DISubroutineType(types: !{null, !7})
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 1, size: 128, elements: !{!9})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !8, file: !1, line: 1, baseType: !7, size: 64, offset: 64)
!11 = !DILocalVariable(name: "list", arg: 1, scope: !4, file: !1, line: 2, type: !7)
!12 = !DILocation(line: 2, column: 3, scope: !4)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "head", scope: !0, file: !1, line: 1, type: !8, isDefinition: true)
!30 = !{!31, !31, i64 0}
!31 = !{!"any pointer", !32, i64 0}
!32 = !{!"Simple C/C++ TBAA"}
!40 = distinct !{!40, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.disable"}}
!llvm.module.flags = !{!50, !51}
!50 = !{i32 2, !"Debug Info Version", i32 3}
!51 = !{i32 1, !"wchar_size", i32 4}
"""


def translate(release, text, *flags):
    return run(toolchain(release) / "bin" / "mlir-translate", *flags, stdin=text.encode()).decode()


def exported(text, target, source=22):
    return translate(target, irupgrade.downgrade(text.encode(), target, source).to_text(), "--mlir-to-llvmir")


def function(arguments, body, result="i32"):
    return f"llvm.func @f({arguments}) -> {result} {{\n{body}\nllvm.return %r : {result}\n}}"


@pytest.mark.parametrize("target", RELEASES)
def test_what_a_compiler_wrote_is_exported_by_every_release(target):
    imported = translate(23, FROM_A_COMPILER, "--import-llvm", "--mlir-print-debuginfo")
    if target < 16:  # their `mlir-translate` takes no layout of pointers
        imported = re.sub(r"dlti\.dl_spec = .*?, (?=llvm\.)", "", imported)
    llvm_ir = exported(imported, target, 23)
    for kept in ("noinline", '"frame-pointer"="all"', '"target-features"="+sse,+sse2"', "llvm.loop.unroll.disable"):
        assert kept in llvm_ir
    assert "i32 0, i32 1" in llvm_ir
    assert ('name: "next"' in llvm_ir) == (target >= 16)


# The bytecode of 18 to 20 splits distinct attributes, even where those releases write it themselves.
@pytest.mark.parametrize("target", [16, 17, 21, 22])
def test_debug_info_goes_down_as_bytecode(target):
    imported = translate(23, FROM_A_COMPILER, "--import-llvm", "--mlir-print-debuginfo")
    older = irupgrade.downgrade(bytecode(23, imported), target, 23).to_bytes()
    llvm_ir = translate(target, generic(target, older, "--mlir-print-debuginfo"), "--mlir-to-llvmir")
    assert llvm_ir.count('DISubprogram(name: "walk"') == 1
    assert llvm_ir.count("DICompileUnit(") == 1


@pytest.mark.parametrize(("flags", "is_inbounds"), [("inbounds|nuw", True), ("nusw", False), ("nuw", False)])
def test_only_inbounds_stays_inbounds(flags, is_inbounds):
    body = f"%r = llvm.getelementptr {flags} %p[1] : (!llvm.ptr) -> !llvm.ptr, f32"
    assert ("inbounds" in exported(function("%p: !llvm.ptr", body, "!llvm.ptr"), 17)) == is_inbounds


def test_a_language_from_after_the_last_schema_is_just_its_name():
    language = "#llvm.di_source_language_name<language = DW_LANG_C99>"
    unit = f"id = distinct[0]<>, sourceLanguage = {language}, isOptimized = true, emissionKind = Full"
    text = f"module attributes {{debug.unit = #llvm.di_compile_unit<{unit}>}} {{}}"
    older = irupgrade.downgrade(text.encode(), 23, "iree-3.14.0").to_text()
    assert "sourceLanguage = DW_LANG_C99" in generic(23, older)


def test_an_unsigned_constant_keeps_its_value():
    assert "ret i32 200" in exported(function("", "%r = llvm.mlir.constant(200 : ui8) : i32"), 21)


def test_a_function_that_writes_errno_is_not_said_to_leave_memory_alone():
    kinds = (
        "other = none, argMem = none, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none"
    )
    text = f"llvm.func @f() attributes {{memory_effects = #llvm.memory_effects<{kinds}>}}"
    assert "memory(write, argmem: none, inaccessiblemem: none)" in exported(text, 19)
    assert "writeonly" in exported(text, 15)


@pytest.mark.parametrize("target", [14, 15, 16])
def test_a_wide_case_keeps_its_value(target):
    body = "%r = llvm.trunc %x : i64 to i32\nllvm.switch %x : i64, ^done [5000000000: ^done, -1: ^done]\n^done:"
    llvm_ir = exported(function("%x: i64", body), target)
    assert "i64 5000000000, label" in llvm_ir
    assert "i64 -1, label" in llvm_ir


@pytest.mark.parametrize("target", [14, 15])
def test_an_argument_by_value_keeps_its_type(target):
    body = "%r = llvm.call @f(%p) : (!llvm.ptr) -> i32"
    assert "byval(i64)" in exported(function("%p: !llvm.ptr {llvm.byval = i64}", body), target)


@pytest.mark.parametrize("target", [14, 15, 16, 17, 20])
def test_a_gather_takes_its_vector_of_pointers(target):
    types = "(vector<2x!llvm.ptr>, vector<2xi1>) -> vector<2xf32>"
    body = f"%r = llvm.intr.masked.gather %p, %m {{alignment = 4 : i32}} : {types}"
    text = function("%p: vector<2x!llvm.ptr>, %m: vector<2xi1>", body, "vector<2xf32>")
    assert "@llvm.masked.gather.v2f32.v2p0" in exported(text, target)


@pytest.mark.parametrize(
    ("body", "target", "message"),
    [
        ("%r = llvm.call fastcc %p() : !llvm.ptr, () -> i32", 17, "CConv"),
        ("%r = llvm.call musttail %p() : !llvm.ptr, () -> i32", 18, "TailCallKind"),
        ("%r = llvm.call %p(%p) vararg(!llvm.func<i32 (...)>) : !llvm.ptr, (!llvm.ptr) -> i32", 17, "variadic"),
        ("%r = llvm.call %p(%p) : !llvm.ptr, (!llvm.ptr {llvm.byval = i64}) -> i32", 20, "arg_attrs"),
        ('%r = llvm.call %p() ["deopt"(%p : !llvm.ptr)] : !llvm.ptr, () -> i32', 19, "bundles"),
        ("%r = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32", 16, "ordering"),
    ],
)
def test_what_an_older_release_would_ignore_is_refused(body, target, message):
    with pytest.raises(irupgrade.BlockedError, match=message):
        irupgrade.downgrade(function("%p: !llvm.ptr", body).encode(), target, 22)
