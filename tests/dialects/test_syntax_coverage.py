"""Every op of every schema has a format that compiles, a parser written by hand, or only the generic syntax."""

from importlib import import_module
from importlib.util import find_spec

import pytest

from irupgrade.schema import dialect_names, load_schema, op_history
from irupgrade.text.ops.formats import Custom, parse_format, walk
from irupgrade.text.ops.grammar import grammar_of
from irupgrade.text.ops.lookup import syntax_of
from irupgrade.text.ops.syntax import NoParser


def covered_ops(dialect):
    module = f"{__package__}.gaps.{dialect}"
    known = import_module(module).KNOWN_GAPS if find_spec(module) else ()
    return [name for name in load_schema(dialect).ops.names() if name not in known]


def gaps(dialect):
    for name in covered_ops(dialect):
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
    for name in covered_ops(dialect):
        for shape in op_history(name).values():
            directives = [each.name for each in walk(parse_format(shape.syntax or "")) if isinstance(each, Custom)]
            syntax = syntax_of(dialect)
            assert syntax.find_printer(name) if shape.parsed_in_cpp else {*directives} <= {*syntax.directive_printers}
