"""The llvm dialect's ops. MLIR accepts much that it cannot export, so most tests look at the LLVM IR."""

import pytest

import irupgrade
from tests.builds import bytecode, generic, run, toolchain
from tests.fragments import upgrade


def upgraded(text, source, target=22):
    """`text` is in the custom syntax of `source`."""
    return irupgrade.upgrade(generic(source, text).encode(), to=target, from_=source)


def export(result, release=22):
    return run(
        toolchain(release) / "bin" / "mlir-translate", "--mlir-to-llvmir", stdin=result.to_text().encode()
    ).decode()


def test_calls_state_variadic_types_and_conventions():
    text = """
        llvm.func @log(i32, ...) -> i32
        llvm.func fastcc @quick()
        llvm.func @f(%x: i32, %g: !llvm.ptr<func<void (i32, ...)>>) {
          %0 = llvm.call @log(%x, %x) : (i32, i32) -> i32
          "llvm.call"(%g, %x, %x) : (!llvm.ptr<func<void (i32, ...)>>, i32, i32) -> ()
          llvm.call @quick() : () -> ()
          llvm.return
        }
    """
    exported = export(upgraded(text, 15))
    assert "call i32 (i32, ...) @log(" in exported
    assert "call void (i32, ...) %1(" in exported
    assert "call fastcc void @quick()" in exported


def test_a_callee_is_looked_up_in_the_module_of_the_call():
    def module(name, signature):
        return f"""
            "builtin.module"() ({{
              "llvm.func"() ({{
              ^entry(%x: i32):
                "llvm.call"(%x) {{callee = @f}} : (i32) -> ()
                "llvm.return"() : () -> ()
              }}) {{function_type = !llvm.func<void ({signature})>, sym_name = "f"}} : () -> ()
            }}) {{sym_name = "{name}"}} : () -> ()
        """

    text = upgrade(module("fixed", "i32") + module("variadic", "i32, ..."), 16).to_text()
    assert ["var_callee_type" in line for line in text.splitlines() if '"llvm.call"' in line] == [False, True]


def test_invoke_keeps_its_operand_groups():
    text = """
        llvm.func @personality(...) -> i32
        llvm.func @log(i32, ...)
        llvm.func @f(%x: i32, %y: i64) -> i64 attributes {personality = @personality} {
          llvm.invoke @log(%x, %x) to ^done(%y : i64) unwind ^pad : (i32, i32) -> ()
        ^done(%result: i64):
          llvm.return %result : i64
        ^pad:
          %0 = llvm.landingpad cleanup : !llvm.struct<(ptr<i8>, i32)>
          llvm.resume %0 : !llvm.struct<(ptr<i8>, i32)>
        }
    """
    result = upgraded(text, 14)
    assert "operandSegmentSizes = array<i32: 2, 1, 0, 0>" in result.to_text()
    assert "invoke void (i32, ...) @log(i32 %0, i32 %0)" in export(result)


def test_flags_and_weights_reach_llvm_ir():
    text = """
        llvm.func @f(%x: i32, %p: !llvm.ptr, %c: i1) {
          %0 = llvm.add %x, %x overflow<nsw> : i32
          %1 = llvm.mul %x, %x overflow<nuw> : i32
          %2 = llvm.getelementptr inbounds %p[%x] : (!llvm.ptr, i32) -> !llvm.ptr, f32
          llvm.cond_br %c weights([9, 1]), ^a, ^b
        ^a:
          llvm.return
        ^b:
          llvm.return
        }
    """
    exported = export(upgraded(text, 19))
    expected = ["add nsw i32", "mul nuw i32", "getelementptr inbounds float", '"branch_weights", i32 9, i32 1']
    assert [each for each in expected if each not in exported] == []


def test_a_narrow_negative_case_is_extended_with_zeros_as_export_did():
    text = """
        llvm.func @f(%x: i64) {
          "llvm.switch"(%x)[^done, ^done] {case_operand_segments = array<i32: 0>,
            case_values = dense<-1> : vector<1xi32>, operand_segment_sizes = array<i32: 1, 0, 0>} : (i64) -> ()
        ^done:
          llvm.return
        }
    """
    result = upgraded(text, 16)
    assert b"i64 4294967295," in run(toolchain(16) / "bin" / "mlir-translate", "--mlir-to-llvmir", stdin=text.encode())
    assert "i64 4294967295," in export(result)
    assert len(result.report.warnings) == 1


def test_memory_effects_of_a_passthrough_keep_their_meaning():
    text = """
        llvm.func @pure() attributes {passthrough = ["readnone", "uwtable"]}
        llvm.func @reads() attributes {passthrough = ["readonly"]}
        llvm.func @hidden() attributes {passthrough = ["inaccessiblememonly", "writeonly"]}
    """
    exported = export(upgraded(text, 14))
    expected = ["{ memory(none) uwtable }", "{ memory(read) }", "{ memory(inaccessiblemem: write"]
    assert [each for each in expected if each not in exported] == []


def test_new_kinds_of_memory_follow_the_one_that_they_were_part_of():
    effects = "#llvm.memory_effects<other = read, argMem = none, inaccessibleMem = write>"
    text = upgrade(f'"other.op"() {{effects = {effects}}} : () -> ()', 21).to_text()
    assert "errnoMem = read, targetMem0 = write, targetMem1 = write" in text


def test_immediate_operands_keep_their_order():
    fragment = """
        %zero = "llvm.mlir.constant"() {value = 0 : i32} : () -> i32
        %one = "llvm.mlir.constant"() {value = 1 : index} : () -> i32
        %two = "arith.constant"() {value = 2 : i32} : () -> i32
        "llvm.intr.prefetch"(%p, %one, %two, %zero) : (!llvm.ptr, i32, i32, i32) -> ()
    """
    text = upgrade(fragment, 16).to_text()
    assert "<{cache = 0 : i32, hint = 2 : i32, rw = 1 : i32}>" in text
    assert "constant" not in text


def test_an_operand_that_is_not_constant_takes_a_value_that_is_always_right():
    fragment = """
        "llvm.intr.memset"(%p, %byte, %n, %flag) : (!llvm.ptr, i8, i64, i1) -> ()
        %0 = "llvm.intr.ctlz"(%n, %flag) : (i64, i1) -> i64
    """
    result = upgrade(fragment, 16)
    assert "isVolatile = true" in result.to_text()
    assert "is_zero_poison = false" in result.to_text()
    assert len(result.report.warnings) == 2


def test_a_length_that_is_not_constant_is_a_blocker():
    with pytest.raises(irupgrade.BlockedError, match="`len` is not a constant"):
        upgrade('"llvm.intr.memcpy.inline"(%p, %p, %n, %flag) : (!llvm.ptr, !llvm.ptr, i64, i1) -> ()', 16)


INTRINSICS_BY_NAME = """
    !quad = type vector<4xi32>
    llvm.func @llvm.lifetime.start.p0i8(i64, !llvm.ptr<i8>)
    llvm.func @llvm.lifetime.start.p0v4i32(i64, !llvm.ptr<!quad>)
    llvm.func @llvm.masked.load.v4i32.p0v4i32(!llvm.ptr<!quad>, i32, vector<4xi1>, !quad) -> !quad
    llvm.func @llvm.masked.store.v4i32.p0v4i32(!quad, !llvm.ptr<!quad>, i32, vector<4xi1>)
    llvm.func @llvm.experimental.vector.reverse.v4i32(!quad) -> !quad
    llvm.func @llvm.experimental.vector.extract.v2i32.v4i32(!quad, i64) -> vector<2xi32>
    llvm.func @llvm.experimental.stepvector.v4i32() -> !quad
    llvm.func @llvm.stacksave() -> !llvm.ptr<i8>
    llvm.func @llvm.thread.pointer() -> !llvm.ptr<i8>
    llvm.func @llvm.va_end(!llvm.ptr<i8>)
    llvm.func @llvm.flt.rounds() -> i32
    llvm.func @f(%mask: vector<4xi1>) {
      %zero = llvm.mlir.constant(0 : i64) : i64
      %size = llvm.mlir.constant(16 : i64) : i64
      %eight = llvm.mlir.constant(8 : i32) : i32
      %p = llvm.alloca %eight x !quad : (i32) -> !llvm.ptr<!quad>
      %bytes = llvm.bitcast %p : !llvm.ptr<!quad> to !llvm.ptr<i8>
      llvm.call @llvm.lifetime.start.p0i8(%size, %bytes) : (i64, !llvm.ptr<i8>) -> ()
      llvm.call @llvm.lifetime.start.p0v4i32(%size, %p) : (i64, !llvm.ptr<!quad>) -> ()
      %steps = llvm.call @llvm.experimental.stepvector.v4i32() : () -> !quad
      %0 = llvm.call @llvm.masked.load.v4i32.p0v4i32(%p, %eight, %mask, %steps)
          : (!llvm.ptr<!quad>, i32, vector<4xi1>, !quad) -> !quad
      %1 = llvm.call @llvm.experimental.vector.reverse.v4i32(%0) : (!quad) -> !quad
      llvm.call @llvm.masked.store.v4i32.p0v4i32(%1, %p, %eight, %mask)
          : (!quad, !llvm.ptr<!quad>, i32, vector<4xi1>) -> ()
      %2 = llvm.call @llvm.experimental.vector.extract.v2i32.v4i32(%1, %zero) : (!quad, i64) -> vector<2xi32>
      %3 = llvm.call @llvm.stacksave() : () -> !llvm.ptr<i8>
      %4 = llvm.call @llvm.thread.pointer() : () -> !llvm.ptr<i8>
      llvm.call @llvm.va_end(%bytes) : (!llvm.ptr<i8>) -> ()
      %5 = llvm.call @llvm.flt.rounds() : () -> i32
      llvm.return
    }
"""


@pytest.mark.parametrize("target", [19, 20, 21, 22])
def test_intrinsics_called_by_name_are_known_to_each_release(target):
    exported = export(upgraded(INTRINSICS_BY_NAME, 14, target), target)
    # LLVM gives attributes to the intrinsics that it knows, and takes any other name for an ordinary function.
    assert [line for line in exported.splitlines() if "declare" in line and "@llvm." in line and "#" not in line] == []


def test_the_alignment_of_a_masked_access_moves_to_its_pointer():
    assert export(upgraded(INTRINSICS_BY_NAME, 14)).count("ptr align 8 %") == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("llvm.memcpy.p0i8.p1i8.i64", "llvm.memcpy.p0.p1.i64"),
        ("llvm.masked.gather.nxv4f32.nxv4p0f32", "llvm.masked.gather.nxv4f32.nxv4p0"),
        ("llvm.ssa.copy.p0s_struct.nodes", "llvm.ssa.copy.p0"),
        ("llvm.nvvm.ldg.global.i.i32.p1p0i32", "llvm.nvvm.ldg.global.i.i32.p1"),
        ("llvm.memcpy.p0.p270.i64", "llvm.memcpy.p0.p270.i64"),
        ("llvm.aarch64.sve.dup.p0v4i32.i64", "llvm.aarch64.sve.dup.p0.i64"),
        ("mine.p0i8", "mine.p0i8"),
    ],
)
def test_pointees_leave_the_names_of_intrinsics(old, new):
    declaration = f'"llvm.func"() ({{}}) {{function_type = !llvm.func<void ()>, sym_name = "{old}"}} : () -> ()'
    assert f'sym_name = "{new}"' in upgrade(declaration, 16).to_text()


def lifetime_arguments(pointer):
    text = f"""
        llvm.func @f(%n: i32, %c: i1, %argument: !llvm.ptr) {{
          %local = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
          %first = llvm.getelementptr %local[0] : (!llvm.ptr) -> !llvm.ptr, i8
          %either = llvm.select %c, %local, %argument : i1, !llvm.ptr
          llvm.intr.lifetime.start 4, {pointer} : !llvm.ptr
          llvm.intr.lifetime.end 4, %local : !llvm.ptr
          llvm.return
        }}
    """
    calls = [line for line in export(upgraded(text, 21)).splitlines() if "call void @llvm.lifetime" in line]
    return [line.rpartition("ptr ")[2].rstrip(")") for line in calls]


def test_lifetime_markers_are_put_on_their_alloca():
    assert lifetime_arguments("%first") == ["%4", "%4"]
    assert lifetime_arguments("%argument") == ["poison", "%4"]


def test_no_lifetime_ends_whose_start_may_have_been_lost():
    assert lifetime_arguments("%either") == ["poison", "poison"]


def test_the_result_of_coro_end_is_still_computed():
    text = """
        llvm.func @f(%handle: !llvm.ptr, %unwind: i1) -> i1 {
          %0 = llvm.intr.coro.end %handle, %unwind : (!llvm.ptr, i1) -> i1
          llvm.return %0 : i1
        }
    """
    assert "call i1 @llvm.coro.is_in_ramp()\n  %4 = xor i1 %3, true" in export(upgraded(text, 17))


CONSTANTS = {
    "(1.5 : f64) : f32": "float 1.500000e+00",
    "(1.5 : f16) : bf16": "bfloat 0xR3FC0",
    "(0 : index) : !llvm.ptr": "ptr null",
    "(64 : index) : !llvm.ptr": "ptr inttoptr (i64 64 to ptr)",
    "(-3 : i8) : vector<2xi32>": "<2 x i32> splat (i32 -3)",
    "(dense<5> : vector<1xi16>) : i16": "i16 5",
    "(dense<2.0> : vector<2xf64>) : !llvm.array<3 x f32>": "[3 x float] [" + ", ".join(["float 2.000000e+00"] * 3),
    "(dense<[1.0, 2.0]> : vector<2xf64>) : vector<2xf32>": "<2 x float> <float 1.000000e+00, float 2.000000e+00>",
    "([1.0, 2.0]) : !llvm.struct<(f32, f32)>": "{ float, float } { float 1.000000e+00, float 2.000000e+00 }",
}


def test_constants_take_the_type_of_their_result():
    types = {constant: constant.rpartition(") : ")[2] for constant in CONSTANTS}
    text = "\n".join(
        f"llvm.func @f{number}() -> {type} {{ %0 = llvm.mlir.constant{constant} llvm.return %0 : {type} }}"
        for number, (constant, type) in enumerate(types.items())
    )
    exported = export(upgraded(text, 17))
    assert [each for each in CONSTANTS.values() if f"ret {each}" not in exported] == []


@pytest.mark.parametrize(
    ("value", "type"),
    [
        ("dense<[1, 2]> : vector<2xi32>", "vector<4xi32>"),
        ("dense<[1, 2]> : vector<2xi32>", "vector<[2]xi32>"),
        ("1.5 : f32", "i64"),
    ],
)
def test_a_constant_with_no_clear_value_is_a_blocker(value, type):
    with pytest.raises(irupgrade.BlockedError):
        upgrade(f'%0 = "llvm.mlir.constant"() {{value = {value}}} : () -> {type}', 17)


def test_comdats_pass_through_bytecode():
    text = "llvm.comdat @all { llvm.comdat_selector @f largest }\nllvm.func @f() comdat(@all::@f) { llvm.return }"
    assert "$f = comdat largest" in export(irupgrade.upgrade(bytecode(17, text), to=22))


def test_an_empty_scope_is_dropped_only_from_releases_that_demanded_it():
    fence = '"llvm.fence"() <{ordering = 7 : i64, syncscope = ""}> : () -> ()'
    assert "syncscope" not in upgrade(fence, 16).to_text()
    assert "syncscope" in irupgrade.upgrade(fence.encode(), to=22).to_text()
