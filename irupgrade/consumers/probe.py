"""Measuring which changes a build has taken, by sending it each step's example in every form along the chain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from irupgrade import ir
from irupgrade.chain import OnOps, Step, all_steps
from irupgrade.chain.examples import example_module
from irupgrade.chain.run import step_by_step
from irupgrade.dialects import op_history
from irupgrade.errors import InputError, UsageError
from irupgrade.revisions import LATEST, OLDEST, Revision
from irupgrade.text import Layout, Parser, Printer

from .agreement import disagreements, parse_reply

_MARK = "irupgrade.form"
_MOST_ROUNDS = 3


class Consumer(Protocol):
    name: str

    def revision(self) -> Revision:
        """As far as its version tells."""

    def print_each(self, modules: Sequence[str]) -> list[str]:
        """The generic print of those modules that it accepts."""


@dataclass(eq=False)
class _Form:
    """An example at one point of the chain."""

    text: str
    is_after: bool  # the step has been applied
    is_understood: bool = False


def probe(consumer: Consumer) -> Revision:
    """A release is taken at its word. Of any other build, the last release is asked about too, for its reverts."""
    build = replace(consumer.revision(), name=consumer.name)
    if build.newest < OLDEST:
        raise UsageError(f"{consumer.name} is LLVM {build.newest}, and irupgrade starts at {OLDEST}")
    if build.oldest == build.newest:
        return build
    in_question = [step for step in all_steps() if build.oldest <= step.release <= build.newest]
    taken: dict[str, bool] = {}
    assumed: set[str] = set()
    pending, lacking = in_question, set[str]()
    # An example goes through other steps too. Where no form is understood, ask again without those found missing.
    for _ in range(_MOST_ROUNDS):
        forms = {step.id: list(_forms(step, build, lacking)) for step in pending}
        _ask(consumer, [form for each in forms.values() for form in each])
        for step in pending:
            if (verdict := _verdict(step, forms[step.id])) is not None:
                taken[step.id], is_seen = verdict
                assumed.update(() if is_seen else [step.id])
        pending = [step for step in pending if step.id not in taken]
        if not pending or lacking == (lacking := {id for id, has in taken.items() if not has}):
            break
    for step in in_question:
        if step.look_alike and (step.id in assumed or step.id not in taken):
            taken.pop(step.id, None)
            assumed.discard(step.id)
            if (has := _spelled_verdict(consumer, step, build)) is not None:
                taken[step.id] = has
        elif step.id not in taken:  # the build lacks the dialect, so nothing hangs on it
            taken[step.id] = True
            assumed.add(step.id)
    return replace(
        build,
        taken=frozenset(id for id, has in taken.items() if has),
        missing=frozenset(id for id, has in taken.items() if not has),
        assumed=frozenset(assumed),
    )


def _forms(step: Step, build: Revision, lacking: set[str]) -> Iterator[_Form]:
    """The form just before the step, and every one from there on."""
    module, source = example_module(step), Revision.release(step.release - 1)
    chain = [each for each in all_steps() if step.release <= each.release <= build.newest]
    chain = [each for each in chain if each is step or (each.id not in lacking and not _only_refuses(each))]
    before, is_after = _text(module, build), False
    for applied, is_blocked in step_by_step(module, chain, source, build):
        if applied is step:
            yield _Form(before, is_after=False)
            is_after = True
        if is_blocked:
            return
        before = _text(module, build)
        if is_after:
            yield _Form(before, is_after=True)


def _only_refuses(step: Step) -> bool:
    return isinstance(step.action, OnOps) and step.action.always_blocks


def _text(module: ir.Module, build: Revision) -> str:
    return Printer(module, build, "generic", Layout()).file()


def _ask(consumer: Consumer, forms: list[_Form]) -> None:
    """Rejected modules leave no trace in the answer, so each carries its number."""
    texts = list(dict.fromkeys(form.text for form in forms))
    understood = set()
    for reply in consumer.print_each([_marked(text, number) for number, text in enumerate(texts)]):
        with suppress(InputError, ir.Malformed, IndexError):
            theirs = parse_reply(reply)
            text = texts[theirs.attribute(_MARK, ir.IntegerAttr).value]
            if _agrees(text, theirs.regions[0].entry.terminator):
                understood.add(text)
    for form in forms:
        form.is_understood = form.text in understood


def _marked(text: str, number: int) -> str:
    aliases, start, rest = text.partition('"builtin.module"')
    return f'{aliases}"builtin.module"() ({{\n{start}{rest}}}) {{{_MARK} = {number}}} : () -> ()\n'


def _agrees(text: str, theirs: ir.Op) -> bool:
    ours = Parser(ir.SourceText("example", text)).file().root
    return not any(disagreements(ours, theirs, lambda op, name: "." not in name))


def _verdict(step: Step, forms: list[_Form]) -> tuple[bool, bool] | None:
    """Whether the step is taken, and whether that was seen. Where both forms do, the newer is as good as the older."""
    before = any(form.is_understood and not form.is_after for form in forms)
    if _only_refuses(step):
        return (not before, before) if forms else None
    if before and _removes_its_ops(step):
        return False, True
    if any(form.is_understood and form.is_after for form in forms):
        return True, not before
    return (False, True) if before else None


def _removes_its_ops(step: Step) -> bool:
    """Then a build that still knows them is from before. The llvm dialect lets through ops that it does not know."""
    histories = [op_history(name) for name in step.op_names if not name.startswith("llvm.")]
    return bool(histories) and step.release <= LATEST and all(each and step.release not in each for each in histories)


def _spelled_verdict(consumer: Consumer, step: Step, build: Revision) -> bool | None:
    """A look-alike can show in custom syntax, where a keyword stands for a number that has changed."""
    if step.release == build.oldest:
        return True
    module = example_module(step)
    spelled = Printer(module, Revision.release(step.release - 1), "custom", Layout()).file()
    before = _text(module, build)
    list(step_by_step(module, [step], Revision.release(step.release - 1), build))
    if step.release > LATEST or spelled != Printer(module, Revision.release(step.release), "custom", Layout()).file():
        return None
    for reply in consumer.print_each([spelled]):
        with suppress(InputError):
            fits = [_agrees(text, parse_reply(reply)) for text in (before, _text(module, build))]
            return fits[1] if fits[0] != fits[1] else None
    return None
