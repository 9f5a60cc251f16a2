"""Custom syntax settles some meanings that generic syntax leaves to the release."""

import pytest

import irupgrade
from irupgrade.chain import all_steps
from tests.builds import generic


def function(body):
    return f"func.func @f(%x: f32, %m: memref<f32>, %a: vector<4xf32>, %b: vector<4xf32>) {{\n  {body}\n  return\n}}\n"


ATOMIC = "%0 = memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32"
BODIES = [
    ATOMIC,
    '%0 = affine.parallel (%i) = (0) to (4) reduce ("mulf") -> f32 { affine.yield %x : f32 }',
    "%0 = llvm.intr.vector.insert %a, %b[0] : vector<4xf32> into vector<4xf32>",
]


def test_they_are_look_alikes_of_named_ops():
    named = [step for step in all_steps() if step.named_in_syntax]
    assert len(named) >= 3
    assert all(step.look_alike and step.op_names and "*" not in str(step.op_names) for step in named)


@pytest.mark.parametrize("body", BODIES)
def test_custom_syntax_needs_no_source_release(body):
    result = irupgrade.upgrade(function(body).encode(), to=22)
    assert result.to_text() == function(body)
    assert generic(22, result.to_bytes()) == generic(22, function(body))


def test_one_such_op_in_generic_syntax_still_needs_it():
    mixed = function(ATOMIC + '\n  %1 = "memref.atomic_rmw"(%x, %m) {kind = 9 : i64} : (f32, memref<f32>) -> f32')
    with pytest.raises(irupgrade.BlockedError, match="--from"):
        irupgrade.upgrade(mixed.encode(), to=22)
