"""A step's example as a whole module, in the syntax of the release before the step."""

from __future__ import annotations

from textwrap import dedent

from irupgrade import ir
from irupgrade.text.ops.parser import Parser

from .step import Step

_FIRST_WITH_FUNC_DIALECT = 15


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
    is_modern = release >= _FIRST_WITH_FUNC_DIALECT
    results = body.terminator.results
    body.insert(ir.Op("func.return" if is_modern else "std.return", results))
    signature = ir.FunctionType(tuple(each.type for each in body.arguments), tuple(each.type for each in results))
    attributes = {
        "sym_name": ir.StringAttr("example"),
        "function_type" if is_modern else "type": ir.TypeAttr(signature),
    }
    function = ir.Op("func.func" if is_modern else "builtin.func", attributes=attributes)
    function.add_region().add_block(body)
    module.root = ir.Op("builtin.module")
    module.root.add_region().add_block().insert(function)
    return module


def example_module(step: Step) -> ir.Module:
    return module_of_fragment(step.example, step.release - 1)
