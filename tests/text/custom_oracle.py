"""Reading custom syntax must give what reading the release's own generic print of it gives."""

from irupgrade import ir
from irupgrade.revisions import Revision
from irupgrade.text import parse_text
from tests import builds

CACHE = "linalg.memoized_indexing_maps"  # a verifier adds it


def parse(text, release=None):
    return parse_text(ir.SourceText("input.mlir", text), release and Revision.release(release))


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
    ours, theirs = (outline(parse(each, release).module) for each in (text, builds.generic(release, text)))
    for one, other in zip(ours, theirs, strict=True):
        assert one == other, f"{one}\nis not\n{other}"
