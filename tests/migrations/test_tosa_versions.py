"""`--tosa`: LLVM 22's own validator judges the results, and its runner what they compute."""

import json
import re

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.chain.versions import find_version
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.inspection import inspect
from tests.builds import FIXTURES, Rejected, generic, opt, toolchain
from tests.execution import printed_numbers
from tests.fragments import as_module, ops_named
from tools.generate_tosa_compliance import FIRST_WITH_VERSIONS, OUTPUT, compliance

STRICT = "--tosa-validate=strict-op-spec-alignment"
MODELS = sorted(FIXTURES.glob("models/tf*.mlirbc"))
STEPS = [*find_version("tosa", "1.1").down, *find_version("tosa", "1.0").settle]


def conformed(source, version="1.0", to=22, from_=None):
    source = source.encode() if isinstance(source, str) else source
    return irupgrade.upgrade(source, to, from_, versions={"tosa": version})


def blockers(source, version="1.0"):
    with pytest.raises(irupgrade.BlockedError) as raised:
        conformed(source, version, from_=22)
    return raised.value.blockers


def facts(source):
    (found,) = inspect(Input.of(source.encode() if isinstance(source, str) else source)).versions
    return found


def validate(source):
    """With exactly the target that `inspect` says it needs."""
    version, *lists, level = re.search(
        r"(\S+) \(profiles (.*); extensions (.*); level (\w+)\)", facts(source).written_in
    ).groups()
    named = [f"{key}={each.replace(' ', '')}" for key, each in zip(("profiles", "extensions"), lists, strict=True)]
    target = " ".join(each for each in named if not each.endswith("=none"))
    opt(22, source, f"--tosa-attach-target=specification_version={version} level={level} {target}", STRICT)
    return version, level


def function(arguments, body):
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def with_environment(text, version, extensions, level='"8k"', profiles="pro_fp"):
    fields = (
        f'specification_version = "{version}", level = {level}, profiles = [{profiles}], extensions = [{extensions}]'
    )
    return f"module attributes {{tosa.target_env = #tosa.target_env<{fields}>}} {{\n{text}\n}}\n"


def const(name, values, type):
    return f'%{name} = "tosa.const"() <{{values = dense<{values}> : tensor<{type}>}}> : () -> tensor<{type}>\n'


def shape(name, *sizes):
    values = f"dense<{list(sizes)}> : tensor<{len(sizes)}xindex>"
    return f"%{name} = tosa.const_shape {{values = {values}}} : () -> !tosa.shape<{len(sizes)}>\n"


def program(body, type):
    """Prints %out."""
    element = type.rpartition("x")[2]
    return f"""
        func.func private @printMemref{element.upper()}(tensor<*x{element}>)
        func.func @main() {{
          {body}
          %printed = tensor.cast %out : tensor<{type}> to tensor<*x{element}>
          call @printMemref{element.upper()}(%printed) : (tensor<*x{element}>) -> ()
          return
        }}"""


def test_the_compliance_table_is_current():
    toolchain(FIRST_WITH_VERSIONS)
    stored = json.loads(OUTPUT.read_text(encoding="utf-8"))
    for op, rows in compliance([FIRST_WITH_VERSIONS])["ops"].items():
        assert {types: row for types, row in stored["ops"][op].items() if "since" not in row} == rows
    assert stored["ops"]["tosa.gather"]["i8,i32,i8"] == {"version": "1.0", "profiles": ["pro_int"]}
    assert {row["since"] for row in stored["ops"]["tosa.row_gather"].values()} == {23}


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)
def test_a_tensorflow_model_conforms_at_level_8k(model):
    once = conformed(model).to_bytes()
    assert validate(once) == ("1.0", "8k")
    assert conformed(once).to_bytes() == once


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_an_example_conforms_only_after_its_step(step):
    text = as_module(step.example, 22)
    generic(22, text)
    if step.id == "tosa.specification":
        assert [each.step for each in blockers(text)] == [step.id]
        return
    result = conformed(text, from_=22)
    assert step.id in result.report.changes
    assert validate(result.to_text()) == ("1.0", "8k")
    assert not conformed(result.to_text(), from_=22).report.changes
    if step.id != "tosa.target-env":
        with pytest.raises(Rejected):
            opt(22, text, "--tosa-attach-target=profiles=pro_int,pro_fp extensions=controlflow", STRICT)


PAD = "tosa.pad %x, %amounts, %fill : (tensor<{}xi32>, !tosa.shape<8>, tensor<1xi32>) -> tensor<{}xi32>"
SAME_NUMBERS = {
    "pad of two axes": (
        const("x", "[[[[1, 2], [3, 4]]], [[[5, 6], [7, 8]]]]", "2x1x2x2xi32")
        + const("fill", 9, "1xi32")
        + shape("amounts", 0, 0, 1, 0, 1, 2, 0, 0)
        + f"%out = {PAD.format('2x1x2x2', '2x2x5x2')}",
        "2x2x5x2xi32",
    ),
    "pad of every axis": (
        const("x", "[[[[1, 2], [3, 4]]]]", "1x1x2x2xi32")
        + const("fill", 9, "1xi32")
        + shape("amounts", 1, 0, 0, 1, 2, 0, 0, 1)
        + f"%out = {PAD.format('1x1x2x2', '2x2x4x3')}",
        "2x2x4x3xi32",
    ),
    "narrow arithmetic and a wide clamp": (
        const("x", "[100, -100, 5, 60]", "4xi8")
        + """%0 = tosa.add %x, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
        %1 = tosa.cast %0 : (tensor<4xi8>) -> tensor<4xi32>
        %out = tosa.clamp %1 {min_val = -20 : i32, max_val = 100 : i32} : (tensor<4xi32>) -> tensor<4xi32>""",
        "4xi32",
    ),
    "casts through booleans": (
        const("x", "[0.25, -0.0, 256.0, 0x7FC00000]", "4xf32")
        + """%0 = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi1>
        %out = tosa.cast %0 : (tensor<4xi1>) -> tensor<4xf32>""",
        "4xf32",
    ),
    "64-bit indices": (
        const("x", "[[[1.0, 7.0, 2.0], [9.0, 3.0, 4.0]]]", "1x2x3xf32")
        + const("far", "[[4294967296, 4294967297]]", "1x2xi64")
        + """%0 = tosa.argmax %x {axis = 2 : i32} : (tensor<1x2x3xf32>) -> tensor<1x2xi64>
        %1 = tosa.add %0, %far : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
        %out = tosa.cast %1 : (tensor<1x2xi64>) -> tensor<1x2xi32>""",
        "1x2xi32",
    ),
    "a loop and a branch that see outer values": (
        shape("one", 1)
        + const("zero", 0, "i32")
        + const("three", 3, "i32")
        + """%six = tosa.add %three, %three : (tensor<i32>, tensor<i32>) -> tensor<i32>
        %limit = tosa.add %six, %six : (tensor<i32>, tensor<i32>) -> tensor<i32>
        %last = "tosa.while_loop"(%zero) ({
        ^bb0(%i: tensor<i32>):
          %go = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
          tosa.yield %go : tensor<i1>
        }, {
        ^bb0(%i: tensor<i32>):
          %late = tosa.greater %i, %six : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %next = "tosa.cond_if"(%late) ({
            %0 = tosa.add %i, %six : (tensor<i32>, tensor<i32>) -> tensor<i32>
            tosa.yield %0 : tensor<i32>
          }, {
            %0 = tosa.add %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i32>
            tosa.yield %0 : tensor<i32>
          }) : (tensor<i1>) -> tensor<i32>
          tosa.yield %next : tensor<i32>
        }) : (tensor<i32>) -> tensor<i32>
        %out = tosa.reshape %last, %one : (tensor<i32>, !tosa.shape<1>) -> tensor<1xi32>""",
        "1xi32",
    ),
}


@pytest.mark.parametrize("name", SAME_NUMBERS)
def test_a_rewrite_computes_the_same(name, tmp_path):
    text = program(*SAME_NUMBERS[name])
    result = conformed(text, from_=22)
    assert result.report.changes
    assert validate(result.to_text()) == ("1.0", "8k")
    before, after = (printed_numbers(22, generic(22, each), tmp_path) for each in (text, result.to_text()))
    assert after == before


def test_an_unsigned_cast_keeps_its_value(tmp_path):
    body = const("x", "[200, 3]", "2xui8") + "%out = tosa.cast %x : (tensor<2xui8>) -> tensor<2xf32>"
    text = conformed(program(body, "2xf32"), from_=22).to_text()
    validate(text)
    assert printed_numbers(22, generic(22, text), tmp_path)[-2:] == [200, 3]


def test_a_quantised_function_keeps_its_signature():
    type = "tensor<4x!quant.uniform<i8:f32, 0.5>>"
    text = f"""func.func @f(%x: {type}) -> {type} {{
      %0 = tosa.reverse %x {{axis = 0 : i32}} : ({type}) -> {type}
      %1 = tosa.clamp %0 {{min_val = -3 : i8, max_val = 9 : i8}} : ({type}) -> {type}
      return %1 : {type}
    }}"""
    output = conformed(text, from_=22).to_text()
    validate(output)
    assert output.splitlines()[0] == text.splitlines()[0]
    assert output.count("quant.scast") == 2


def test_shape_arithmetic_becomes_its_result():
    binary = "(!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape"
    body = f"""{shape("four", 4)}
        %0 = tosa.dim %x {{axis = 0 : i32}} : (tensor<10x3xf32>) -> !tosa.shape<1>
        %1 = tosa.div_ceil_shape %0, %four : {binary}<1>
        %2 = tosa.log2_ceil_shape %1 : (!tosa.shape<1>) -> !tosa.shape<1>
        %3 = tosa.mul_shape %1, %2 : {binary}<1>
        %4 = tosa.div_floor_shape %0, %2 : {binary}<1>
        %5 = tosa.concat_shape %3, %4 : {binary}<2>
        %6 = tosa.reshape %x, %5 : (tensor<10x3xf32>, !tosa.shape<2>) -> tensor<6x5xf32>"""
    text = function("%x: tensor<10x3xf32>", body)
    assert validate(text)[0] == "1.1.draft"
    assert facts(text).lowest.startswith("1.0 ")
    (constant,) = ops_named(generic(22, conformed(text).to_text()), "tosa.const_shape")
    assert ir.integers_of(constant.attributes["values"]) == [6, 5]
    assert not conformed(text, "1.1").report.changes


def test_a_product_of_8_bit_floats_goes_through_f16():
    types = "tensor<1x2x2xf8E4M3FN>, tensor<1x2x2xf8E5M2>, tensor<1xf8E4M3FN>, tensor<1xf8E5M2>"
    body = const("p", 0.0, "1xf8E4M3FN") + const("q", 0.0, "1xf8E5M2")
    body += f"%0 = tosa.matmul %a, %b, %p, %q : ({types}) -> tensor<1x2x2xf32>"
    text = function("%a: tensor<1x2x2xf8E4M3FN>, %b: tensor<1x2x2xf8E5M2>", body)
    assert validate(text)[0] == "1.1.draft"
    assert validate(conformed(text).to_text())[0] == "1.0"


def test_each_op_that_1_0_cannot_express_is_reported():
    arguments = "%a: tensor<4xi64>, %b: tensor<?xf32>, %c: tensor<4x32xf32>"
    body = """
        %0 = tosa.abs %a : (tensor<4xi64>) -> tensor<4xi64>
        %1 = tosa.dim %b {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
        %2:2 = tosa.cast_to_block_scaled %c {block_size = #tosa.block_size<BLOCK_SIZE_32>}
          : (tensor<4x32xf32>) -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)"""
    text = function(arguments, body)
    found = {each.op: re.search(r"extension `(\w+)`", each.message)[1] for each in blockers(text)}
    assert found == {"tosa.abs": "int64", "tosa.dim": "shape", "tosa.cast_to_block_scaled": "mxfp"}
    assert validate(conformed(text, "1.1").to_text()) == ("1.1.draft", "8k")
    assert facts(text).lowest == "1.1.draft (profiles pro_fp; extensions int64, mxfp, shape; level 8k)"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            const("a", "[4294967296]", "1xi64")
            + "%0 = tosa.greater %a, %a : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>",
            "int64",
        ),
        (
            const("a", 200, "1xui8") + "%0 = tosa.maximum %a, %a : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>",
            "unsigned",
        ),
        (
            const("a", 1, "4xi8") + "%0 = tosa.table %a, %a : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>",
            "256 entries",
        ),
        (
            const("a", 1, "1x2x1xi8")
            + const("at", 1, "1x2xi32")
            + "%0 = tosa.scatter %a, %at, %a"
            + " : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>",
            "twice",
        ),
        (
            shape("a", 0) + "%0 = tosa.mod_shape %a, %a : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>",
            "undefined",
        ),
    ],
)
def test_what_no_rewrite_would_preserve_is_refused(body, message):
    assert any(message in each.message for each in blockers(function("", body)))


ABS = function("%x: tensor<4xbf16>", "%0 = tosa.abs %x : (tensor<4xbf16>) -> tensor<4xbf16>")


@pytest.mark.parametrize("emit", ["to_text", "to_bytes"])
def test_the_environment_follows_the_version_both_ways(emit):
    text = with_environment(ABS, "1.1.draft", "int64, bf16, fft")
    down = getattr(conformed(opt(22, text, *["--emit-bytecode"] * (emit == "to_bytes"))), emit)()
    assert '"1.0", level = "8k", profiles = [pro_fp], extensions = [bf16, fft]>' in opt(22, down, STRICT)
    up = getattr(conformed(down, "1.1"), emit)()
    assert '"1.1.draft", level = "8k", profiles = [pro_fp], extensions = [bf16, fft]>' in opt(22, up, STRICT)
    assert facts(up).written_in.startswith("1.1.draft ")


def test_an_environment_that_falls_short_is_widened_with_a_warning():
    result = conformed(with_environment(ABS.replace("4x", "?x"), "1.1.draft", "", profiles="pro_int"))
    printed = opt(22, result.to_text(), STRICT)
    assert "level = none, profiles = [pro_int, pro_fp], extensions = [bf16]" in printed
    assert ["need more" in each.message for each in result.report.warnings] == [True]


def test_an_environment_stays_readable_without_its_only_extension():
    result = conformed(with_environment(ABS.replace("bf16", "f32"), "1.1.draft", "int64"))
    assert "extensions = [variable]" in opt(22, result.to_text(), STRICT)
    assert ["unused" in each.message for each in result.report.warnings] == [True]


def test_an_operand_that_is_no_constant_needs_an_extension():
    body = "%0 = tosa.mul %x, %x, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>"
    result = conformed(function("%x: tensor<4xi32>, %shift: tensor<1xi8>", body))
    assert ["`dynamic`" in each.message for each in result.report.warnings] == [True]
    validate(result.to_text())


def test_llvm_21_takes_1_0_too():
    model = FIXTURES / "models/tf2.15.1_unet_int8.mlirbc"
    flags = "--tosa-validate=strict-op-spec-alignment profile=pro_int,pro_fp extension=doubleround"
    assert "tosa.rescale" in opt(21, conformed(model, to=21).to_bytes(), flags)


@pytest.mark.parametrize(
    ("model", "version"),
    [("tf2.13.1_unet_int8", "a version before 0.80"), ("tf2.18.1_unet_int8", "0.80")],
)
def test_inspect_tells_the_version_of_an_old_export(model, version):
    found = facts(FIXTURES / f"models/{model}.mlirbc")
    assert (found.written_in, found.lowest) == (version, "1.0 (profiles pro_int; extensions doubleround; level 8k)")


def test_inspect_needs_no_source_for_a_look_alike():
    body = '%0 = "tosa.argmax"(%x) {axis = 0 : i32} : (tensor<2x2xf32>) -> tensor<2xi32>'
    assert facts(function("%x: tensor<2x2xf32>", body)).lowest == "1.0 (profiles pro_fp; extensions none; level 8k)"


@pytest.mark.parametrize(
    ("version", "to", "message"),
    [
        ("2.0", 22, "no version '2.0' of tosa is published.*Known versions: 0.80, 1.0, 1.1.draft"),
        ("1.0", 19, "tosa 1.0 is for LLVM 21 and later.*It can hold: 0.80"),
        ("0.80", 22, "tosa 0.80 is for LLVM 18 to 19"),
        ("1.1", 21, "tosa 1.1.draft is for LLVM 22 and later"),
    ],
)
def test_a_version_that_cannot_be_had_is_wrong_usage(version, to, message):
    with pytest.raises(irupgrade.UsageError, match=message):
        conformed(MODELS[0], version, to)


@pytest.mark.parametrize("emit", ["to_text", "to_bytes"])
def test_check_finds_what_only_the_specification_asks_for(emit):
    data = getattr(irupgrade.upgrade(FIXTURES / "models/tf2.13.1_unet_int8.mlirbc", 22), emit)()
    data = data.encode() if isinstance(data, str) else data
    assert not irupgrade.check(data, to=22)
    assert [each.id for each in irupgrade.check(data, to=22, versions={"tosa": "1.0"})] == ["tosa.pad-within-level"]
