"""How the `corpus` commands work through their files: in several processes, with progress, and with notes after."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager

from irupgrade.corpus.files import ItemT, Mapper, ResultT
from irupgrade.errors import Error, Finding
from irupgrade.project.workers import workers

from .console import clear_progress, interruptible, show, show_findings, with_progress

_LARGEST_BATCH = 8
_BATCHES_UNDER_WAY = 128
_FEWEST_FILES_LOGGED = 200
_LINES_LOGGED = 10


@contextmanager
def working(activity: str, jobs: int | None, notes: list[Finding]) -> Iterator[Mapper]:
    """The notes are shown at the end, be that before a summary or before an error."""

    def mapper(work: Callable[[ItemT], ResultT], items: Sequence[ItemT], /) -> Iterator[ResultT]:
        executor = pools.enter_context(workers(jobs, len(items)))
        results = map(work, items) if executor is None else _in_batches(executor, work, items)
        for done, result in enumerate(with_progress(results, len(items), activity), 1):
            _log_progress(activity, done, len(items))
            yield result

    with interruptible():
        try:
            with ExitStack() as pools:
                yield mapper
        except BrokenExecutor:
            raise Error("a worker was killed, perhaps for lack of memory: try fewer --jobs") from None
        finally:
            clear_progress()
            show_findings("warning", notes)


def _log_progress(activity: str, done: int, total: int) -> None:
    """A log has no room for a bar."""
    ends_a_part = done * _LINES_LOGGED // total > (done - 1) * _LINES_LOGGED // total
    if ends_a_part and total >= _FEWEST_FILES_LOGGED and not sys.stderr.isatty():
        show(f"{activity}: {done:,} of {total:,}", err=True)


def _in_batches(executor: Executor, work: Callable[[ItemT], ResultT], items: Sequence[ItemT]) -> Iterator[ResultT]:
    """Only so many are under way at a time, so that results do not pile up in memory."""
    size = max(1, min(_LARGEST_BATCH, len(items) // _BATCHES_UNDER_WAY))
    pending: deque[Future[list[ResultT]]] = deque()
    for start in range(0, len(items), size):
        pending.append(executor.submit(_batch, work, items[start : start + size]))
        if len(pending) > _BATCHES_UNDER_WAY:
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


def _batch(work: Callable[[ItemT], ResultT], items: Sequence[ItemT]) -> list[ResultT]:
    return list(map(work, items))
