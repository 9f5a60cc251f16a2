import json
from collections import Counter

import numpy as np

from irupgrade.corpus.survey import triplets_in
from irupgrade.corpus.training import train
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.request import Request

from .trees import function, write


def test_the_triplets_of_a_function():
    text = b"func.func @f(%a: f32) -> i1 {\n%b = arith.cmpf olt, %a, %a : f32\nreturn %b : i1\n}"
    found = triplets_in(Input.of(text), Request.of("latest"))
    assert {f"{head[1]} {relation} {tail[1]}" for head, relation, tail in found} == {
        "arith.cmpf Type IntegerTy",
        "arith.cmpf Arg0 Variable",
        "arith.cmpf Arg1 Variable",
        "arith.cmpf Predicate FCMP_olt",
        "arith.cmpf Next func.return",
        "func.return Type VoidTy",
        "func.return Arg0 Variable",
    }


def test_ops_that_are_used_alike_end_up_near_each_other():
    ops = [(family, ("Opcodes", f"{family}{number}")) for family in "abc" for number in range(5)]
    triplets = Counter({(op, "Type", ("Types", family)): 4 for family, op in ops})
    vocabulary, losses = train(triplets, dimension=16, epochs=200, seed=0)
    for family, op in ops:
        by_distance = sorted(
            ops, key=lambda each, op=op: np.linalg.norm(vocabulary.vectors[each[1]] - vocabulary.vectors[op])
        )
        assert {each for each, _ in by_distance[:5]} == {family}
    assert losses[-1] < losses[0] / 2


def test_the_seed_alone_decides(corpus, tmp_path):
    write(tmp_path, {"a.mlir": function(), "b.mlir": function("arith.muli", "i8")})
    options = ("--dimension", 3, "--epochs", 4)
    first = corpus("train", "a.mlir", "b.mlir", *options).out
    assert first == corpus("train", "b.mlir", "a.mlir", *options).out != corpus("train", ".", "--seed", 1, *options).out
    opcodes = json.loads(first)["Opcodes"]
    assert {name: len(each) for name, each in opcodes.items()} == {"arith.addf": 3, "arith.muli": 3, "func.return": 3}


def test_nothing_to_learn_from(corpus, tmp_path):
    assert "no .mlir or .mlirbc file" in corpus("train", ".", status=3).err
    write(tmp_path, {"a.mlir": "module {}"})
    assert "nothing to learn from" in corpus("train", ".", status=3).err
