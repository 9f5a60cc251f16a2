"""Having the real consumer read an output before it is put in place."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.errors import BlockedError, InputError, ToolError
from irupgrade.ir.data import Data
from irupgrade.ir.findings import (
    CONSUMER_DISAGREES,
    at_op,
    in_file,
)
from irupgrade.revisions import Revision
from irupgrade.schema import op_history
from irupgrade.schema.interim import interim_names

from .agreement import disagreements, parse_reply
from .executable import Executable


def verify(consumer: Executable, module: ir.Module, contents: Sequence[Data], target: Revision) -> None:
    """`contents` is `module` as it is about to be written. Raises BlockedError if the consumer reads anything else."""
    remedy = f"Check that the tool is a build of {target}, or give its path to --to."
    answer = consumer.read_back(contents)
    if answer.status:
        message = f"{consumer.name} rejects the output:\n  {answer.complaint}"
        raise BlockedError([in_file(module.name, message, remedy, id=CONSUMER_DISAGREES)])
    if module.opaque:  # what such an op was meant to be is not known
        return
    try:
        if b'"builtin.module"' not in answer.output:
            raise InputError("it printed no module")
        theirs = parse_reply(answer.output.decode("utf-8", "surrogateescape"))
    except InputError as error:
        raise ToolError(f"{consumer.name} does not answer as mlir-opt does: {error}") from None

    def is_inherent(op: ir.Op, name: str) -> bool:
        history = op_history(op.name)
        return any(
            release in history
            and (name in history[release].inherent_names(release) or name in interim_names(op.name, release))
            for release in target.schema_releases
        )

    blockers = [
        at_op(module, op, f"{consumer.name} misreads the output: {what}", remedy, id=CONSUMER_DISAGREES)
        for op, what in disagreements(module.root, theirs, target, is_inherent)
    ]
    if blockers:
        raise BlockedError(blockers)
