import re

import pytest

from irupgrade import ir
from irupgrade.dialects.llvm.types import is_same_llvm_type, pointee_of, struct_fields
from irupgrade.errors import InputError
from irupgrade.text.nodes.attribute_parser import parse_type
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by, parse, read_by

STRUCT = "!llvm.struct<(i32, array<2 x f32>)>"
RECURSIVE = '!llvm.struct<"a", (ptr<struct<"b", (ptr<struct<"a">>, ptr<struct<"b">>)>>, ptr<struct<"a">>)>'
VALUES = {
    "i": "i32",
    "y": "i8",
    "c": "i1",
    "f": "f32",
    "v": "vector<4xf32>",
    "w": "vector<[4]xi32>",
    "p": "!llvm.ptr",
    "q": "!llvm.ptr<i32>",
    "b": "!llvm.ptr<i8>",
    "g": "!llvm.ptr<func<void (i32)>>",
    "h": "!llvm.ptr<func<i32 (i32)>>",
    "l": "!llvm.vec<2 x ptr<i8>>",
    "m": "!llvm.vec<2 x ptr>",
    "t": "!llvm.token",
    "s": STRUCT,
    "r": RECURSIVE,
}

# Each starts with the releases that read it.
SYMBOLS = r"""
14-23 llvm.func @g(i32, ...)
14-23 llvm.func @g() -> !llvm.void
14-23 llvm.func @g() -> (i32 {llvm.x})
14-23 llvm.func @g() attributes {sym_visibility = "private"}
14-23 llvm.mlir.global @x("aé\00")
14-23 llvm.mlir.global private unnamed_addr constant @x(1 : i32) {alignment = 4} : i32
14-23 llvm.mlir.global @x() : i32 { %0 = llvm.mlir.constant(1 : i32) : i32 llvm.return %0 : i32 }
14-23 llvm.mlir.global @x() : i32 {}
14-16 llvm.metadata @m { llvm.access_group @a llvm.return }
15-23 llvm.func internal fastcc @g(%a: i32 {llvm.x}) -> i32 { llvm.return %a : i32 }
15-17 llvm.func webkit_jscc @g()
15-16 llvm.mlir.global thread_local unnamed_addr @x(1 : i32) : i32
21-23 llvm.mlir.global thread_local unnamed_addr @x(1 : i32) : i32
16-16 llvm.metadata @m { llvm.tbaa_root @r {id = "r"}
      llvm.tbaa_type_desc @t {id = "t", members = {<@r, 0>, <@r, 8>}}
      llvm.tbaa_tag @g {access_type = @t, base_type = @t, offset = 0 : i64} }
17-23 llvm.func hidden local_unnamed_addr ccc @g()
17-23 llvm.func hidden @g()
17-23 llvm.comdat @c { llvm.comdat_selector @s any }
      llvm.func @g() comdat(@c::@s)
      llvm.mlir.global @x(1 : i32) comdat(@c::@s) : i32
17-20 llvm.mlir.global unnamed_addr thread_local @x(1 : i32) : i32
17-23 llvm.mlir.global hidden thread_local @x(1 : i32) : i32
17-23 llvm.mlir.global hidden unnamed_addr @x(1 : i32) : i32
18-23 llvm.func @g() vscale_range(1, 16) attributes {a}
21-23 llvm.func @g() { llvm.return }
      llvm.mlir.alias weak thread_local @x:i32 {%0 = llvm.mlir.addressof @g:!llvm.ptr llvm.return %0:!llvm.ptr}
22-23 llvm.func @g(%p: !llvm.ptr) -> !llvm.ptr { llvm.return %p : !llvm.ptr }
      llvm.mlir.ifunc @x : !llvm.func<void ()>, !llvm.ptr @g
      llvm.mlir.ifunc weak hidden unnamed_addr @y : !llvm.func<void ()>, !llvm.ptr @g
"""
INSTRUCTIONS = """
14-23 llvm.add %i, %i {a} : i32
14-23 llvm.trunc %i : i32 to i8
14-23 llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
14-23 llvm.fadd %f, %f : f32
14-23 llvm.fcmp "olt" %v, %v : vector<4xf32>
14-23 llvm.icmp "eq" %w, %w : vector<[4]xi32>
14-17 llvm.icmp "eq" %l, %l : !llvm.vec<2 x ptr<i8>>
14-17 llvm.alloca %i x i32 {alignment = 0} : (i32) -> !llvm.ptr<i32>
14-17 llvm.getelementptr %q[%i] : (!llvm.ptr<i32>, i32) -> !llvm.ptr<i32>
14-17 llvm.getelementptr %q[1] : (!llvm.ptr<i32>) -> !llvm.ptr<i32>
14-17 llvm.load volatile %q {alignment = 4} : !llvm.ptr<i32>
14-17 llvm.store volatile %i, %q : !llvm.ptr<i32>
14-16 llvm.atomicrmw add %q, %i monotonic : i32
14-16 llvm.cmpxchg %q, %i, %i acq_rel monotonic : i32
14-23 llvm.fence release
14-23 llvm.fence syncscope("a") seq_cst
14-23 llvm.fence syncscope("") seq_cst
14-23 llvm.extractvalue %s[1, 0] : $S
14-15 llvm.extractvalue %s[1 : i32] : $S
14-17 llvm.extractvalue %r[0] : $R
14-17 llvm.extractvalue %r[1] : $R
14-23 llvm.insertvalue %i, %s[0] {a} : $S
14-23 llvm.extractelement %v[%i : i32] : vector<4xf32>
14-17 llvm.extractelement %l[%i : i32] : !llvm.vec<2 x ptr<i8>>
14-23 llvm.insertelement %f, %v[%i : i32] : vector<4xf32>
14-15 llvm.shufflevector %v, %v [0 : i32, -1 : i32] : vector<4xf32>, vector<4xf32>
14-23 llvm.call @d(%i) {a} : (i32) -> i32
14-23 llvm.call @e() : () -> ()
14-16 llvm.call @e() : () -> !llvm.void
14-16 llvm.call %g(%i) : (i32) -> ()
14-16 llvm.call %g(%i) : (i32) -> !llvm.void
14-16 llvm.call %h(%i) : (i32) -> i32
14-23 llvm.invoke @d(%i) to ^c(%i : i32) unwind ^b : (i32) -> i32
14-16 llvm.invoke %g(%i) to ^a unwind ^b : (i32) -> ()
14-16 llvm.invoke %h(%i) to ^a unwind ^b : (i32) -> i32
14-23 %0 = llvm.mlir.undef : !llvm.array<1 x i8> llvm.landingpad (filter %0 : !llvm.array<1 x i8>) : i32
14-23 llvm.switch %i : i32, ^a [1: ^b, -2: ^c(%i : i32)]
14-23 llvm.switch %y : i8, ^c(%i : i32) [255: ^b]
14-23 llvm.switch %i : i32, ^a []
14-16 llvm.intr.coro.id %i, %b, %b, %b : !llvm.token
14-16 llvm.intr.coro.begin %t, %b : !llvm.ptr<i8>
14-16 llvm.intr.coro.free %t, %b : !llvm.ptr<i8>
14-22 llvm.intr.coro.suspend %t, %c : i8
14-16 llvm.intr.coro.end %b, %c : i1
14-16 llvm.intr.stackrestore %b
14-23 llvm.inline_asm has_side_effects asm_dialect = intel "a", "r" %i : (i32) -> i32
15-23 llvm.alloca %i x i32 {alignment = 0} : (i32) -> !llvm.ptr
15-23 llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, $S
15-23 llvm.load %p : !llvm.ptr -> i32
15-17 llvm.store %i, %q : i32, !llvm.ptr<i32>
15-23 llvm.store %i, %p : i32, !llvm.ptr
15-20 llvm.extractelement %m[%i : i32] : !llvm.vec<2 x ptr>
15-20 llvm.insertelement %p, %m[%i : i32] : !llvm.vec<2 x ptr>
15-16 llvm.intr.vacopy %b to %b
16-23 llvm.getelementptr inbounds %p[%i, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, $S
16-23 llvm.shufflevector %v, %v [0, -1] : vector<4xf32>
16-20 llvm.shufflevector %m, %m [0, 1, 1] : !llvm.vec<2 x ptr>
16-23 llvm.call_intrinsic "llvm.a"(%i) : (i32) -> i32
16-20 llvm.call_intrinsic "llvm.a"(%i) : (i32) -> i32 {a}
16-23 llvm.intr.fma(%f, %f, %f) : (f32, f32, f32) -> f32
17-23 llvm.alloca inalloca %i x i32 {alignment = 8} : (i32) -> !llvm.ptr
17-23 llvm.load %p atomic syncscope("a") acquire {alignment = 4} : !llvm.ptr -> i32
17-23 llvm.atomicrmw volatile add %p, %i monotonic : !llvm.ptr, i32
17-23 llvm.cmpxchg weak %p, %p, %p acq_rel monotonic : !llvm.ptr, !llvm.ptr
17-17 llvm.call %h(%i) : !llvm.ptr<func<i32 (i32)>>, (i32) -> i32
17-23 llvm.call %p(%i) : !llvm.ptr, (i32) -> i32
17-23 llvm.intr.stackrestore %p : !llvm.ptr
17-23 llvm.intr.vastart %p : !llvm.ptr
18-23 llvm.add %i, %i overflow<nsw, nuw> : i32
18-23 llvm.add %i, %i overflow<none> : i32
18-23 llvm.call fastcc %p(%i) : !llvm.ptr, (i32) -> i32
18-23 llvm.call @va(%i, %i) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
18-23 llvm.invoke fastcc %p(%i) to ^a unwind ^b : !llvm.ptr, (i32) -> i32
19-23 llvm.call fastcc tail @e() : () -> ()
20-23 llvm.trunc %i overflow<nsw> : i32 to i8
20-23 llvm.call @e() ["a"(%i, %f : i32, f32), "b"()] : () -> ()
20-23 llvm.call @e() [] : () -> ()
20-23 llvm.call_intrinsic "llvm.a"(%i) ["a"(%i : i32)] : (i32) -> ()
20-23 llvm.intr.assume %c : i1
20-23 llvm.intr.assume %c ["a"(%i : i32)] : i1
20-23 llvm.invoke @va(%i) to ^a unwind ^b vararg(!llvm.func<void (i32, ...)>) ["a"(%i : i32)] {a} : (i32) -> ()
21-23 llvm.getelementptr nusw|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, $S
21-23 llvm.call @d(%i) : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
21-23 llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.noundef}) -> i32
21-23 llvm.call_intrinsic "llvm.a"(%i) {a} : (i32) -> i32
21-23 llvm.indirectbr %p : !llvm.ptr, [^a, ^c(%i : i32)]
21-23 llvm.inline_asm tail_call_kind = <tail> "a", "r" %i : (i32) -> i32
"""


def in_function(text):
    text = text.replace("$S", STRUCT).replace("$R", RECURSIVE)
    arguments = ", ".join(f"%{name}: {type}" for name, type in VALUES.items() if re.search(rf"%{name}\b", text))
    pad = "llvm.landingpad cleanup : i32" if "invoke" in text else ""
    rest = f"^a: llvm.return ^b: {pad} llvm.return ^c(%z: i32):" if "^" in text else ""
    return f"""
        llvm.func @d(i32) -> i32
        llvm.func @e()
        llvm.func @va(i32, ...)
        llvm.func @f({arguments}) attributes {{personality = @e}} {{
          {text}
          {rest} llvm.return
        }}
    """


def module_for(release):
    bodies = read_by(release, SYMBOLS) + [in_function(each) for each in read_by(release, INSTRUCTIONS)]
    text = "\n".join(f"module {{\n{body}\n}}" for body in bodies)
    return text if release < 23 else re.sub(r", %t: !llvm.token|%t: !llvm.token, ", "", text)


@pytest.mark.parametrize("release", range(14, 24))
def test_ops_are_read_as_the_release_reads_them(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", range(14, 24))
def test_ops_are_printed_as_the_release_reads_them(release):
    assert_printed_for(release, module_for(release))


@pytest.mark.parametrize(
    ("release", "text"),
    [
        (17, "llvm.call %h(%i) : (i32) -> i32"),
        (16, "llvm.call %p(%i) : !llvm.ptr, (i32) -> i32"),
        (17, "llvm.call @e() : () -> !llvm.void"),
        (17, "llvm.call fastcc @e() : () -> ()"),
        (18, "llvm.call @e() {CConv = #llvm.cconv<fastcc>} : () -> ()"),
        (20, "llvm.call @d(%i) : (i32 {llvm.noundef}) -> i32"),
        (21, "llvm.call @e() : ()"),
        (16, "llvm.extractvalue %s[0 : i32] : $S"),
        (16, "llvm.extractvalue %s[1, 2] : $S"),
        (17, "llvm.atomicrmw add %q, %i monotonic : i32"),
        (17, "llvm.load %q : !llvm.ptr<i32> -> i32"),
        (17, "llvm.store %i, %p : !llvm.ptr"),
        (17, "llvm.add %i, %i overflow<nsw> : i32"),
        (20, "llvm.getelementptr nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, i32"),
    ],
)
def test_what_the_release_rejects_is_rejected(release, text):
    with pytest.raises(InputError):
        parse(in_function(text), release)


def type_of(text):
    return parse_type(text, ir.Module("a test"))


def test_a_field_spells_out_the_struct_that_it_refers_back_to():
    assert [pointee_of(field) for field in struct_fields(type_of(RECURSIVE))] == [
        type_of('!llvm.struct<"b", (ptr<struct<"a", (ptr<struct<"b">>, ptr<struct<"a">>)>>, ptr<struct<"b">>)>'),
        type_of(RECURSIVE),
    ]


def test_blanks_and_prefixes_make_no_other_type():
    assert is_same_llvm_type(type_of(STRUCT), type_of("!llvm.struct<( i32,!llvm.array<2xf32> )>"))
    assert not is_same_llvm_type(type_of('!llvm.struct<"a b", ()>'), type_of('!llvm.struct<"ab", ()>'))
