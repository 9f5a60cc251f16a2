import numpy as np

import irupgrade
from irupgrade.corpus.files import mlir_files
from irupgrade.corpus.selection import Choice, choose
from irupgrade.corpus.survey import Traits
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.manifest import MANIFEST_NAME
from irupgrade.pipeline.request import Request
from tools import measure_selection

from .trees import contents, function, write

TREE = {
    "add.mlir": function(),
    "add_again.mlir": function(name="g"),
    "add_vectors.mlir": function(type="vector<4xf32>"),
    "multiply.mlir": function("arith.mulf"),
    "old.mlir": function("arith.maxf"),
}


def traits(steps="", forms="", degrees=0):
    angle = np.radians(degrees)
    return Traits(frozenset(steps), frozenset(forms), np.array([np.cos(angle), np.sin(angle)]))


def test_steps_come_before_forms_and_forms_before_distance():
    corpus = [traits("", "a", 180), traits("", "abc"), traits("s", "a"), traits("st", ""), traits("u", "")]
    assert choose(corpus, 9) == Choice([3, 4, 1, 0, 2], for_coverage=3)


def test_the_rest_lie_farthest_from_all_that_were_chosen():
    corpus = [traits("", "a", degrees) for degrees in (0, 0, 10, 170, 180, 90)]
    assert choose([*corpus, Traits(frozenset(), frozenset(), None)], 4) == Choice([0, 4, 5, 2], for_coverage=1)


def test_the_command_lists_and_copies_its_choice(corpus, tmp_path):
    write(tmp_path / "tree", TREE)
    corpus("extract", "tree", "--from", 16, "-o", "all")
    printed = corpus("select", "all", "-n", 4, "-o", "all/few")
    assert printed.out.split()[0] == "all/old.mlir"
    assert set(printed.out.split()) == {f"all/{name}" for name in TREE if name != "add_again.mlir"}
    assert "chose 4 of 5 files, 3 for coverage" in printed.err
    assert irupgrade.upgrade("all/few/add.mlir").report.source == "LLVM 16"

    assert "chose 1 of 5 files" in corpus("select", "all", "-n", 1, "-o", "all/few").err
    assert contents(tmp_path / "all/few").keys() == {"old.mlir", MANIFEST_NAME}


def test_forms_are_those_before_the_upgrade(corpus, tmp_path):
    write(tmp_path, {"new.mlir": function("arith.maximumf"), "old.mlir": function("arith.maxf")})
    assert "2 for coverage" in corpus("select", ".", "-n", 2).err


def test_a_refusal_is_covered_so_that_the_few_fail_where_the_corpus_does(corpus, tmp_path):
    write(tmp_path, {"a.mlir": function(), "b.mlir": "// irupgrade/1 revision=22\n" + function()})
    assert corpus("select", ".", "-n", 1, "--to", 19).out == "b.mlir\n"


def test_the_measurement(tmp_path):
    paths = mlir_files([str(write(tmp_path, TREE))])
    corpus = [measure_selection.examined(Input.of(path), Request.of("latest")) for path in paths]
    rows = measure_selection.report(corpus, [1, 4])
    assert "| 4 | `select` | 100.0% | 100.0% | 100.0% | 100.0% |" in rows
    assert "| 4 | coverage alone | 100.0% | 100.0% | 100.0% | 100.0% |" not in rows
    assert any(row.startswith("| 1 | random |") and "100.0%" not in row for row in rows)
