"""Every op of every schema has a format that compiles, a parser written by hand, or only the generic syntax."""

import pytest

from irupgrade.dialects import dialect_names, load_dialect, op_history
from irupgrade.text.custom.registry import NoParser
from irupgrade.text.grammar import grammar_of


def gaps(dialect):
    for name in load_dialect(dialect).ops.names():
        for release, shape in op_history(name).items():
            try:
                grammar = grammar_of(name, release)
            except NoParser as missing:
                yield f"{name} in LLVM {release}: {missing}"
            else:
                assert grammar or not (shape.syntax or shape.parsed_in_cpp)


@pytest.mark.parametrize("dialect", sorted(dialect_names()))
def test_every_op_can_be_read(dialect):
    assert list(gaps(dialect)) == []
