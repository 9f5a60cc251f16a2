"""What a probe sends: a step's example in each variant that it takes along the chain."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from irupgrade import ir
from irupgrade.chain import Step, all_steps, plan
from irupgrade.chain.examples import example_module
from irupgrade.chain.run import step_by_step
from irupgrade.revisions import LATEST, Revision
from irupgrade.schema import op_history
from irupgrade.text import SyntaxKind
from irupgrade.text.files.printer import Printer
from irupgrade.text.nodes.source_map import SourceMap


@dataclass(frozen=True)
class Variant:
    text: str
    ops: tuple[tuple[str, frozenset[str]], ...]  # each op's name, and those of its attributes
    annotations: frozenset[tuple[str, str]]  # attributes, with their op, that were not inherent in the example's day

    @property
    def op_names(self) -> set[str]:
        return {name for name, _ in self.ops}


@dataclass(frozen=True)
class Variants:
    """Oldest first."""

    before: list[Variant]
    after: list[Variant]

    @property
    def only_gains_attributes(self) -> bool:
        if not self.after:
            return False
        old, new = self.before[-1].ops, self.after[0].ops
        is_kept = (a == b and had <= has for (a, had), (b, has) in zip(old, new, strict=True))
        return old != new and len(old) == len(new) and all(is_kept)

    @property
    def changing_op_names(self) -> set[str]:
        names = [variant.op_names for variant in self.before + self.after]
        return set.union(*names) - set.intersection(*names)


def variants_of(step: Step, build: Revision, lacking: Collection[str]) -> Variants:
    """The example as it is, just before the step, and after each step from there on that the build is not `lacking`."""
    module, earlier = example_module(step), step.release - 1
    annotations = frozenset(
        (op.name, name)
        for op in module.root.walk()
        if earlier in op_history(op.name)
        for name in op.attributes.keys() - op_history(op.name)[earlier].inherent_names(earlier)
    )

    def variant() -> Variant:
        ops = tuple((op.name, frozenset(op.attributes)) for op in module.root.walk())
        return Variant(text_of(module, build), ops, annotations)

    chain = [each for each in all_steps() if step.release <= each.release <= max(build.newest, step.release)]
    chain = [each for each in chain if each is step or (each.id not in lacking and each.rewrites)]
    variants, is_after = Variants([variant()], []), False
    for applied, is_blocked in step_by_step(module, chain, Revision.release(earlier), build):
        if is_blocked:
            break
        is_after = is_after or applied is step
        if is_after:
            variants.after.append(variant())
        else:
            variants.before[1:] = [variant()]
    return variants


def spellings_of(step: Step) -> tuple[str, str]:
    """Of a change of syntax alone: its example before and after. Past the last schema, the latter is generic."""
    module, earlier = example_module(step), Revision.release(step.release - 1)
    before = text_of(module, earlier, "custom")
    later = Revision.release(min(step.release, LATEST))
    list(step_by_step(module, plan(earlier, later), earlier, later))
    return before, text_of(module, later, "custom" if step.release <= LATEST else "generic")


def text_of(module: ir.Module, revision: Revision, syntax: SyntaxKind = "generic") -> str:
    return Printer(module, revision, syntax, SourceMap()).file()
