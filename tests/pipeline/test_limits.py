"""Small inputs that stand for something huge. Each would take for ever, or all memory, if it were spelled out."""

import pytest

import irupgrade
from irupgrade.bytecode.container import Container
from irupgrade.bytecode.primitives import varint

HUGE = "tensor<1000000x1000000xi32>"


def doubling(name, first, form):
    """Sixty aliases, each of which holds the one before it twice."""
    lines = [f"{name}{at + 1} = {form.replace('@', f'{name}{at}')}\n" for at in range(60)]
    return f"{name}0 = {first}\n" + "".join(lines)


def in_every_form(text):
    result = irupgrade.upgrade(text.encode(), from_=19)
    return [result.to_text("custom"), result.to_text("generic"), irupgrade.upgrade(result.to_bytes()).to_text()]


@pytest.mark.parametrize("form", ["[@, @]", "{a = @, b = @}"])
def test_attributes_that_double(form):
    ops = "".join(f"%{at} = arith.constant {{a = #{'ab'[at % 2]}60}} 1 : i32\n" for at in range(100))
    assert max(map(len, in_every_form(doubling("#a", "1", form) + doubling("#b", "1", form) + ops))) < 200_000


@pytest.mark.parametrize("form", ["tuple<@, @>", "(@) -> (@)", "tensor<1x@, @>"])
def test_types_that_double(form):
    function = "func.func @f(%a: !a60) -> !b60 {\n  return %a : !b60\n}"
    assert max(map(len, in_every_form(doubling("!a", "i1", form) + doubling("!b", "i1", form) + function))) < 200_000


def test_a_dialect_attribute_that_doubles_stays_text_and_is_refused_as_bytecode():
    text = doubling("#a", "1", "#x.y<@, @>") + '"x.y"() {a = #a60} : () -> ()'
    result = irupgrade.upgrade(text.encode())
    assert result.to_text() == text
    with pytest.raises(irupgrade.InputError, match="shared so often"):
        result.to_bytes()


def test_a_splat_of_a_million_million_elements():
    outputs = in_every_form(f'%0 = "tosa.const"() {{value = dense<1> : {HUGE}}} : () -> {HUGE}')
    assert all(f"values = dense<1> : {HUGE}" in each for each in outputs)


def test_five_hundred_nested_regions():
    outputs = in_every_form("%c = arith.constant true\n" + "scf.if %c {\n" * 500 + "}\n" * 500)
    assert [each.count("scf.if") for each in outputs] == [500] * 3
    assert outputs[2].count('"scf.yield"') == 500


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"x.y"() ({' * 1001, "nested more than 1000 deep"),
        ('"x.y"() {a = ' + "[" * 1001, "nested more than 1000 deep"),
        (f'"x.y"() : () -> tensor<{"9x" * 1001}i1>', "more than 1000 dimensions"),
        ('"x.y"() {a = -1 : i16000000} : () -> ()', "more than 8192 bits"),
        ('"x.y"() {a = dense<0> : tensor<2xi16000000>} : () -> ()', "more than 8192 bits"),
        ('"x.y"() {a = array<i16000000: 0>} : () -> ()', "more than 8192 bits"),
        ('"cf.cond_br"() {operand_segment_sizes = dense<1> : vector<1000000000000xi32>} : () -> ()', "a splat of more"),
    ],
    ids=lambda each: each[:20],
)
def test_past_a_limit(text, message):
    with pytest.raises(irupgrade.InputError, match=message):
        irupgrade.upgrade(text.encode(), from_=15)


def test_a_malformed_llvm_type_that_a_custom_syntax_looks_into():
    with pytest.raises(irupgrade.InputError, match=r":1:6: `7` is not a type"):
        irupgrade.upgrade(b"%0 = llvm.extractvalue %s[0] : !llvm.struct<(7)>", from_=19)


def test_an_attribute_that_holds_itself():
    data = irupgrade.upgrade(b'"x.y"() {a = [[]]} : () -> ()').to_bytes()
    entries = Container(data, "test").entries
    index, entry = next((at, each) for at, each in enumerate(entries) if data[each.start : each.end - 1] == b"\1\3")
    with pytest.raises(irupgrade.InputError, match="contains itself"):
        irupgrade.upgrade(data[: entry.end - 1] + varint(index) + data[entry.end :])
