"""The shortcuts that large inputs take give what the long way gives."""

import difflib
import gc
import random

import pytest

import irupgrade
from irupgrade.pipeline.diff import unified_diff
from irupgrade.text.nodes.strings import without_weights
from tests.builds import generic


def constant(numbers, type):
    return f"%0 = arith.constant dense<{numbers}> : tensor<{type}>\n"


RANDOM = random.Random(0)
FLOATS = [[round(RANDOM.uniform(-9, 9), 7) for _ in range(200)] for _ in range(3)]


@pytest.mark.parametrize(
    "text",
    [
        *(constant(FLOATS, f"3x200x{each}") for each in ("f32", "f64", "bf16")),
        *(constant([*range(-128, 256)] * 2, f"768x{each}") for each in ("i8", "i32", "i9", "index")),
        constant([1.5] * 400 + [-0.0], "401xf32"),
        constant(f"[1.0e+39, {str([1.5] * 400)[1:]}", "401xf32"),
    ],
    ids=lambda text: text[-12:].strip(),
)
def test_a_long_list_has_the_numbers_that_mlir_reads(text):
    assert generic(22, irupgrade.upgrade(text.encode(), 22, 22).to_bytes()) == generic(22, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (constant([1] * 500 + [256], "501xi8"), "does not fit in 8 bits"),
        (constant([1] * 500, "500xf32"), "expected a float"),
        (constant([1.5] * 500, "500xi32"), "expected an integer"),
        (constant([[1] * 500, [1]], "2x500xi32"), "differ in shape"),
        (constant('"0x' + "00" * 600 + '  00"', "602xi8"), "do not fit"),
    ],
    ids=lambda each: each[-12:].strip(),
)
def test_a_long_list_that_is_wrong_is_an_error(text, message):
    with pytest.raises(irupgrade.InputError, match=message):
        irupgrade.upgrade(text.encode(), 22, 22)


def test_only_long_hexadecimal_strings_are_emptied():
    short, code = '"0x00"', '"0x' + "%a, " * 500 + '"'
    assert without_weights(f'{short} "0x{"AB" * 600}" {code}') == f'{short} "" {code}'


@pytest.mark.parametrize("ending", ["\n", ""])
def test_a_diff_is_difflibs(ending):
    old = [f"line {number}\n" for number in range(60)]
    new = ["first\n", *old[:10], *old[11:30], "changed\n", *old[31:]]
    expected = "".join(difflib.unified_diff([*old, f"end{ending}"], [*new, f"end{ending}"], "a", "a"))
    assert unified_diff("a", "".join(old) + f"end{ending}", "".join(new) + f"end{ending}") == expected
    assert unified_diff("a", "".join(old), "".join(old)) == ""


def test_the_hosts_garbage_collector_is_as_it_was():
    before = gc.get_threshold(), gc.isenabled()
    irupgrade.upgrade(b"func.func private @f()", 22).to_text()
    assert (gc.get_threshold(), gc.isenabled()) == before
