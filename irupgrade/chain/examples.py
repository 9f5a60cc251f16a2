"""A step's example as a whole module, in the syntax of the release before the step."""

from __future__ import annotations

from textwrap import dedent

from irupgrade import ir
from irupgrade.schema.registry import all_quirks
from irupgrade.text.ops.parser import Parser

from .step import Step


class _FragmentParser(Parser):
    """Values that the text uses and does not define become the arguments of the block that holds it."""

    def finish(self, body: ir.Block) -> None:
        for value, _ in self._undefined_values.values():
            value.owner = body
            body.arguments.append(value)
        self._undefined_values.clear()
        super().finish(body)


def module_of_fragment(text: str, release: int) -> ir.Module:
    """Ops in generic syntax, put in a function unless they define symbols. Its results are the last op's."""
    module = _FragmentParser(ir.SourceText("example", dedent(text).strip("\n"))).file()
    body = module.root.regions[0].entry
    if module.root.span or (not body.arguments and any("sym_name" in op.attributes for op in body.ops)):
        return module
    function = next(filter(None, (each.as_function(body, release) for each in all_quirks())))
    module.root = ir.Op("builtin.module")
    module.root.add_region().add_block().insert(function)
    return module


def example_module(step: Step) -> ir.Module:
    return module_of_fragment(step.example, step.release - 1)
