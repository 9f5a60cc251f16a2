"""Asking a build after the last schema for the layouts that we have to write exactly: those with native properties."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from irupgrade.revisions import LATEST
from irupgrade.schema import op_history
from irupgrade.schema.interim import later_shapes
from irupgrade.schema.registry import all_quirks

_ANNOTATION = "strided<[7]>"  # no op has an attribute of this kind, so a build that knows the name does not keep it


def later_layouts(print_each: Callable[[Sequence[str]], Mapping[int, str]]) -> dict[str, Sequence[str]]:
    """By op, the names of its attributes. An op that the build rejects is left out."""
    layouts: dict[str, Sequence[str]] = {}
    examples = {op: example for quirks in all_quirks() for op, example in quirks.native_examples.items()}
    for op, example in examples.items():
        settled = {each.name for each in op_history(op)[LATEST].attributes}
        added = sorted({each.name for shape in later_shapes(op) for each in shape.attributes} - settled)
        annotations = ["", *(f"{name} = {_ANNOTATION}" for name in added)]
        modules = [f'"builtin.module"() ({{{example.replace("NAME", each)}}}) : () -> ()\n' for each in annotations]
        if 0 in (replies := print_each(modules)):
            known = (name for at, name in enumerate(added, start=1) if _ANNOTATION not in replies.get(at, ""))
            layouts[op] = sorted([*settled, *known])
    return layouts
