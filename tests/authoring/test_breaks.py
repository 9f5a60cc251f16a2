"""`schema diff`: which of the three kinds of break each change to a dialect is."""

import json

import pytest

import irupgrade
from tests.builds import Rejected, bytecode, generic, opt
from tests.schema.downstream import command, toy_schema

TEXT, BYTECODE, MEANING = "text breaks", "bytecode breaks", "silently changes meaning"
SEGMENTS = ', "", [AttrSizedOperandSegments]'
# For each op: its arguments and format before, and after, and what that breaks.
CHANGES = {
    "widened": ("(ins I32:$x, I8Attr:$a)", "(ins AnyInteger:$x, AnyAttr:$a)", set()),
    "operand_renamed": ('(ins I32:$x), "$x attr-dict"', '(ins I32:$y), "operands attr-dict"', set()),
    "clause_added": (
        '(ins I32:$x), "$x attr-dict"',
        '(ins I32:$x, Optional<I32>:$y), "$x (`and` $y^)? attr-dict"',
        set(),
    ),
    "narrowed": ("(ins AnyTypeOf<[I32, I<24>]>:$x)", "(ins I32:$x)", {TEXT, BYTECODE}),
    "bounded": (
        "(ins ConfinedAttr<I16Attr, [IntMaxValue<100>]>:$a)",
        "(ins ConfinedAttr<I16Attr, [IntMaxValue<50>]>:$a)",
        {TEXT, BYTECODE},
    ),
    "optional_added": ("(ins I32Attr:$a)", "(ins I32Attr:$a, UnitAttr:$b)", {BYTECODE}),
    "made_optional": ("(ins I32Attr:$a)", "(ins OptionalAttr<I32Attr>:$a)", {BYTECODE}),
    "required_added": ("(ins)", "(ins I32Attr:$a)", {TEXT, BYTECODE}),
    "attribute_renamed": ("(ins I32Attr:$a)", "(ins I32Attr:$b)", {TEXT}),
    "renamed_past_another": ("(ins I32Attr:$a, I32Attr:$m)", "(ins I32Attr:$z, I32Attr:$m)", {TEXT, MEANING}),
    "flag_removed": ("(ins UnitAttr:$a)", "(ins)", {MEANING}),
    "default": ('(ins DefaultValuedAttr<I32Attr, "1">:$a)', '(ins DefaultValuedAttr<I32Attr, "2">:$a)', {MEANING}),
    "swapped": ("(ins I32:$x, I32:$y)", "(ins I32:$y, I32:$x)", {MEANING}),
    "swapped_in_syntax": (
        '(ins I32:$x, I32:$y), "$x $y attr-dict"',
        '(ins I32:$x, I32:$y), "$y $x attr-dict"',
        {MEANING},
    ),
    "keyword": ('(ins I32:$x), "`of` $x attr-dict"', '(ins I32:$x), "`on` $x attr-dict"', {TEXT}),
    "segments": ("(ins Variadic<I32>:$x)", f"(ins Variadic<I32>:$x, Variadic<I32>:$y){SEGMENTS}", {TEXT, BYTECODE}),
    "renumbered": ("(ins Renumbered:$a)", "(ins Renumbered:$a)", {MEANING}),
    "case_renamed": ("(ins Renamed:$a)", "(ins Renamed:$a)", {TEXT}),
}
DEFINITIONS = """
def Renumbered : I32EnumAttr<"Renumbered", "", [I32EnumAttrCase<"a", {0}>, I32EnumAttrCase<"b", {1}>]>;
def Renamed : I32EnumAttr<"Renamed", "", [I32EnumAttrCase<"c{0}", 0>]>;
class Of<string name, dag takes, string format> : TypeDef<Toy, name> {{
  let mnemonic = name; let parameters = takes; let assemblyFormat = format;
}}
def : Of<"positional", (ins "int":$p{0}), "`<` $p{0} `>`">;
def : Of<"keyed", (ins "int":$p{0}), "`<` struct(params) `>`">;
def : Of<"crossed", (ins "int":$p{0}, "int":$p{1}), "`<` params `>`">;
"""
OF_TYPES = {"!toy.positional": set(), "!toy.keyed": {TEXT, BYTECODE}, "!toy.crossed": {MEANING}}


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    path = tmp_path_factory.mktemp("diff") / "toy.json"
    for at in (0, 1):
        ops = "".join(f'def : ToyOp<"{name}", {forms[at]}>;\n' for name, forms in CHANGES.items())
        toy_schema(path, DEFINITIONS.format(at, 1 - at) + ops, 19, "--dialect-version", at + 1)
    return path


def findings(*arguments):
    results = json.loads(command("schema", "diff", *arguments, "--format", "json").stdout)["results"]
    return [finding for result in results for finding in result["findings"]]


def kinds(found, subject):
    return {each["kind"] for each in found if each["op"] == subject}


def test_each_change_breaks_what_it_does(schema):
    found, expected = findings(f"{schema}@1", f"{schema}@2"), {f"toy.{name}": each[2] for name, each in CHANGES.items()}
    assert {subject: kinds(found, subject) for subject in expected | OF_TYPES} == expected | OF_TYPES


def test_the_exit_status_is_a_gate(schema):
    assert command("schema", "diff", f"{schema}@1", schema).exit_code == 1
    assert command("schema", "diff", f"{schema}@2@19", schema).exit_code == 0
    assert command("schema", "diff", 21, 22, "--dialect", "affine", "--fail-on", "text").exit_code == 0
    assert command("schema", "diff", 21, 22, "--dialect", "affine", "--fail-on", "meaning").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["{}@3", "{}"], "has the versions 1, 2"), (["13", "22"], "14 to 23"), (["{}", "22"], "compare two files")],
)
def test_wrong_names_are_explained(schema, arguments, message):
    with pytest.raises(irupgrade.UsageError, match=message):
        command("schema", "diff", *[each.format(schema) for each in arguments])


def test_real_releases_break_as_it_says():
    found = findings(21, 22, "--dialect", "memref", "--dialect", "vector")
    inside = "func.func @f(%m: memref<f32>, %x: f32) {{\n{}\nreturn\n}}".format

    assert kinds(found, "memref.load") == {BYTECODE}
    load = inside("%0 = memref.load %m[] : memref<f32>")
    generic(22, load)
    with pytest.raises(Rejected):
        generic(22, bytecode(21, load))

    assert kinds(found, "memref.atomic_rmw") == {MEANING}
    assert "maximumf" not in opt(
        22, generic(21, inside("memref.atomic_rmw maximumf %x, %m[] : (f32, memref<f32>) -> f32"))
    )

    assert kinds(found, "vector.splat") == {TEXT, BYTECODE}
    assert kinds(found, "vector.gather") == set()  # its operands are only renamed
    assert all("has a step for it" in each["remedy"] for each in found if each["op"] == "vector.splat")
