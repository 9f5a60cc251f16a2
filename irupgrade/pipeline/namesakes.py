"""Which of an input's dialects cannot be llvm-project's, whatever their names."""

from __future__ import annotations

from contextlib import AbstractContextManager

from irupgrade.revisions import LATEST, OLDEST
from irupgrade.schema.namesakes import without_dialects_outside
from irupgrade.text.nodes.strings import without_weights

from .input import Input
from .request import Request


def without_namesakes(source: Input, request: Request) -> AbstractContextManager[None]:
    """Those that came after the target, on the way up, and those that had gone by the stated source."""
    oldest = min(request.stated.oldest, request.target.oldest) if request.stated else OLDEST
    newest = LATEST if request.downgrade else request.target.newest

    def is_held(dialect: str) -> bool:
        return not source.own_file and (source.is_bytecode or f"{dialect}." in without_weights(source.text.text))

    return without_dialects_outside(oldest, newest, is_held)
