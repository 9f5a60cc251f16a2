"""Reading custom syntax must give what reading the release's own generic print of it gives."""

import re
from functools import cache

from irupgrade import ir
from irupgrade.revisions import Revision
from irupgrade.text.files.printer import print_module
from irupgrade.text.files.releases import parse_text
from tests import builds

CACHE = "linalg.memoized_indexing_maps"  # a verifier adds it

generic = cache(builds.generic)


def parse(text, release=None):
    return parse_text(ir.SourceText("input.mlir", text), release and Revision.release(release))


def read_by(release, table):
    """The rows of a table that start with a range that holds the release. An indented line continues a row."""
    rows = re.findall(r"^(\d+)-(\d+) (.*(?:\n .*)*)", table, re.MULTILINE)
    return [text for first, last, text in rows if int(first) <= release <= int(last)]


def generic_ops(text):
    return set(re.findall(r'(?m)^\s*(?:%[^"=]*= )?"([\w.]+)"\(', text))


def outline(module):
    numbers = {}

    def numbered(values):
        return [(numbers.setdefault(value, len(numbers)), value.type) for value in values]

    def described(blocks):
        return [(numbers.setdefault(each, len(numbers)), len(each.ops), numbered(each.arguments)) for each in blocks]

    return [
        (
            op.name,
            {name: value for name, value in op.attributes.items() if name != CACHE},
            numbered(op.operands),
            numbered(op.results),
            described(op.successors),
            [described(region.blocks) for region in op.regions],
        )
        for op in module.root.walk()
    ]


def assert_read_as_by(release, text):
    ours, theirs = (outline(parse(each, release).module) for each in (text, generic(release, text)))
    for one, other in zip(ours, theirs, strict=True):
        assert one == other, f"{one}\nis not\n{other}"


def assert_printed_for(release, text):
    """The release reads our custom print of the text as it reads the text, and no op is left generic."""
    printed = print_module(parse(generic(release, text), release).module, release, "custom")
    assert not (left := generic_ops(printed)), left
    assert builds.opt(release, printed, "--mlir-print-local-scope") == builds.opt(
        release, text, "--mlir-print-local-scope"
    )
