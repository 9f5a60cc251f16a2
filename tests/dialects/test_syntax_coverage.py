"""Every op of every schema has a format that compiles, a parser written by hand, or only the generic syntax."""

import pytest

from irupgrade.schema import dialect_names, load_schema, op_history
from irupgrade.text.ops.formats import Custom, parse_format, walk
from irupgrade.text.ops.grammar import grammar_of
from irupgrade.text.ops.lookup import syntax_of
from irupgrade.text.ops.syntax import NoParser


def gaps(dialect):
    for name in load_schema(dialect).ops.names():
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


@pytest.mark.parametrize("dialect", sorted(dialect_names()))
def test_every_op_can_be_printed(dialect):
    for name in load_schema(dialect).ops.names():
        for shape in op_history(name).values():
            directives = [each.name for each in walk(parse_format(shape.syntax or "")) if isinstance(each, Custom)]
            syntax = syntax_of(dialect)
            assert syntax.find_printer(name) if shape.parsed_in_cpp else {*directives} <= {*syntax.directive_printers}
