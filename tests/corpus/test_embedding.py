"""Embeddings, compared with those of llvm-ir2vec and with sums worked out by hand."""

import json
import random
import re

import pytest

from irupgrade.corpus.vocabulary import SECTIONS, SHIPPED
from tests.builds import FIXTURES, run, toolchain

from .trees import function, write

KINDS = ("symbolic", "flow-aware")
HALF_THE_LAST_DIGIT = 0.005001


def ir2vec(*arguments):
    toolchain(22)  # it comes with LLVM's own tools
    return run("llvm-ir2vec-22", *arguments).decode()


def llvms_vectors(bitcode, vocabulary, kind):
    printed = ir2vec(
        "embeddings", f"--ir2vec-vocab-path={vocabulary}", f"--ir2vec-kind={kind}", "--level=func", bitcode
    )
    return {name: list(map(float, each.split())) for name, each in re.findall(r"Function: (\S+)\s+\[(.*?)\]", printed)}


def vectors(printed):
    return {each["function"]: each["vector"] for each in json.loads(printed.out)["functions"]}


def imported(source, flags, release, folder):
    bitcode = folder / "module.bc"
    run(toolchain("clang-16") / "bin" / "clang", *flags.split(), "-c", "-emit-llvm", source, "-o", bitcode)
    run(toolchain(release) / "bin" / "mlir-translate", "--import-llvm", bitcode, "-o", folder / "module.mlir")
    return bitcode


@pytest.fixture(scope="module")
def llvms_entities(tmp_path_factory):
    """A vocabulary with a random vector for each name that LLVM has."""
    names, chance = ir2vec("entities").split()[1::2], random.Random(1)
    bounds = [0, names.index("FloatTy"), names.index("Function"), len(names)]
    sections = {
        section: {name: [chance.uniform(-9, 9) for _ in range(4)] for name in names[start:end]}
        for section, start, end in zip(SECTIONS, bounds, bounds[1:], strict=False)
    }
    return write(tmp_path_factory.mktemp("vocabulary"), {"random.json": json.dumps(sections)}) / "random.json"


@pytest.mark.parametrize(
    ("source", "flags", "release"),
    [
        ("c_constructs/constructs.c", "-O0", 22),
        ("c_constructs/constructs.c", "-O2 -g", 22),
        ("c_constructs/old_constants.c", "-O2", 16),
        ("c_project/list.c", "-O2", 16),
        ("c_project/main.c", "-O0", 16),
        ("c_project/numbers.c", "-O2", 19),
    ],
)
def test_c_functions_have_llvms_vectors(source, flags, release, llvms_entities, corpus, tmp_path):
    bitcode = imported(FIXTURES / source, flags, release, tmp_path)
    for kind in KINDS:
        printed = corpus("embed", "module.mlir", "--from", release, "--kind", kind, "--vocabulary", llvms_entities)
        expected = llvms_vectors(bitcode, llvms_entities, kind)
        assert len(expected) >= 2 and "lacks" not in printed.err
        assert vectors(printed) == {
            name: pytest.approx(each, abs=HALF_THE_LAST_DIGIT) for name, each in expected.items()
        }


def test_llvm_reads_the_vocabularies_that_are_written(corpus, tmp_path):
    bitcode = imported(FIXTURES / "c_project/list.c", "-O0", 22, tmp_path)
    corpus("train", "module.mlir", "--epochs", 5, "-o", "trained.json")
    for vocabulary, flags in ((SHIPPED, ()), (tmp_path / "trained.json", ("--vocabulary", "trained.json"))):
        printed = corpus("embed", "module.mlir", *flags)
        expected = llvms_vectors(bitcode, vocabulary, "symbolic")["worth"]
        assert vectors(printed)["worth"] == pytest.approx(expected, abs=HALF_THE_LAST_DIGIT)
        assert "lacks" not in printed.err


def counting_vocabulary(folder, opcodes, types, arguments):
    """Each name has an axis of its own, so a vector tells how much of each name went into it."""
    names = " ".join([opcodes, types, arguments]).split()
    sections = {
        section: {name: [int(name == each) for each in names] for name in keys.split()}
        for section, keys in zip(SECTIONS, (opcodes, types, arguments), strict=True)
    }
    write(folder, {"axes.json": json.dumps(sections)})
    return names


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (
            "symbolic",
            {
                "arith.constant": 1,
                "arith.cmpi": 1,
                "func.return": 1,
                "IntegerTy": 1,
                "VoidTy": 0.5,
                "Variable": 0.4,
                "Constant": 0.2,
                "ICMP_ult": 0.2,
            },
        ),
        (
            "flow-aware",
            {
                "arith.constant": 3,
                "arith.cmpi": 2,
                "func.return": 1,
                "IntegerTy": 2.5,
                "VoidTy": 0.5,
                "Variable": 0.4,
                "Constant": 0,
                "ICMP_ult": 0.4,
            },
        ),
    ],
)
def test_the_weights(kind, expected, corpus, tmp_path):
    text = (
        "func.func @f(%a: i8) -> i1 {\n%c = arith.constant 1 : i8\n%b = arith.cmpi ult, %a, %c : i8\nreturn %b : i1\n}"
    )
    write(tmp_path, {"a.mlir": text})
    names = counting_vocabulary(
        tmp_path, "arith.constant arith.cmpi func.return", "IntegerTy VoidTy", "Variable Constant ICMP_ult"
    )
    vector = vectors(corpus("embed", "a.mlir", "--kind", kind, "--vocabulary", "axes.json"))["f"]
    assert dict(zip(names, vector, strict=True)) == pytest.approx(expected)


def test_regions_calls_and_buffers_count_and_missing_names_are_reported(corpus, tmp_path):
    text = """
    func.func private @g(memref<f32>)
    func.func @f(%i: index, %m: memref<f32>) {
      %c = index.cmp sge(%i, %i)
      scf.if %c { func.call @g(%m) : (memref<f32>) -> () }
      return
    }"""
    write(tmp_path, {"a.mlir": text})
    counting_vocabulary(tmp_path, "scf.if func.call scf.yield", "VoidTy", "Function Pointer ICMP_sge")
    printed = corpus("embed", "a.mlir", "--vocabulary", "axes.json")
    assert vectors(printed) == {"f": pytest.approx([1, 1, 1, 2, 0.2, 0.2, 0.2])}
    assert "lacks 4 names, taken as zero: IntegerTy, Variable, func.return, index.cmp" in printed.err


def test_files_of_different_revisions_compare_and_bad_ones_are_left_out(corpus, tmp_path):
    files = {name: function(f"arith.{name}", name=name) for name in ("maxf", "maximumf", "addf")}
    write(tmp_path / "tree", {f"{name}.mlir": text for name, text in {**files, "bad": "func.func @"}.items()})
    printed = corpus("embed", "tree")
    found = vectors(printed)
    assert found["maxf"] == found["maximumf"] != found["addf"]
    assert "bad.mlir: left out: it cannot be read" in printed.err
    assert "bad.mlir:1:" in corpus("embed", "tree/bad.mlir", status=3).err


def test_ops_outside_any_function_are_a_function_without_a_name(corpus, tmp_path):
    write(tmp_path, {"a.mlir": "%0 = arith.constant 1 : i8"})
    assert any(vectors(corpus("embed", "a.mlir"))[""])


def test_an_overflow_is_null_and_not_invalid_json(corpus, tmp_path):
    chain = "".join(f"%{n + 1} = arith.mulf %{n}, %{n} : f32\n" for n in range(1100))
    write(tmp_path, {"a.mlir": f"func.func @f(%0: f32) {{\n{chain}return\n}}"})
    printed = corpus("embed", "a.mlir", "--kind", "flow-aware")
    assert vectors(printed) == {"f": None} and "overflows" in printed.err


@pytest.mark.parametrize(
    ("types", "message"),
    [
        ("{}", "`Types` is missing or empty"),
        ('{"VoidTy": [1]}', "`VoidTy` has 1 numbers, and the vectors before it have 2"),
        ('{"VoidTy": ["1", 2]}', "not a list of numbers"),
        ('{"VoidTy": [NaN, 2]}', "not finite"),
        ("{", "not an IR2Vec vocabulary"),
    ],
)
def test_bad_vocabularies(types, message, corpus, tmp_path):
    text = f'{{"Opcodes": {{"Ret": [1, 2]}}, "Types": {types}, "Arguments": {{"Pointer": [1, 2]}}}}'
    write(tmp_path, {"a.mlir": function(), "v.json": text})
    assert message in corpus("embed", "a.mlir", "--vocabulary", "v.json", status=3).err
