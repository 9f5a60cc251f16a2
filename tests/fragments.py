"""Upgrading a few ops at a time. Values that a fragment does not define become a function's arguments."""

import irupgrade
from irupgrade import ir
from irupgrade.chain.examples import module_of_fragment
from irupgrade.text.files.printer import print_module
from irupgrade.text.ops.parser import Parser

from .builds import generic


def as_module(fragment, release):
    return print_module(module_of_fragment(fragment, release), release)


def upgrade(fragment, source, target=22):
    """The `irupgrade.Result` for a fragment in generic syntax."""
    return irupgrade.upgrade(as_module(fragment, source).encode(), to=target, from_=source)


def checked_upgrade(fragment, source, target=22):
    """The real target's generic print of the upgraded fragment, which the real source must accept too."""
    generic(source, as_module(fragment, source))
    return generic(target, upgrade(fragment, source, target).to_text())


def parse(text):
    return Parser(ir.SourceText("test.mlir", text)).file()


def ops_named(text, name):
    return [op for op in parse(text).root.walk() if op.name == name]
