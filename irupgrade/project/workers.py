"""The processes that `up` and `check` spread a tree over."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from irupgrade.chain import all_steps

ResultT = TypeVar("ResultT")

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
_SECONDS_TO_TIDY_UP = 5
_MOST_WORKERS_ON_WINDOWS = 61  # its pool waits on all at once, and it can wait on no more


@contextmanager
def workers(jobs: int | None, items: int) -> Iterator[Executor | None]:
    """None if this process is to do the work."""
    all_steps()  # before a fork, so that it is done once
    _collect_garbage_seldom()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(jobs or cores or 1, items)
    if sys.platform == "win32":
        count = min(count, _MOST_WORKERS_ON_WINDOWS)
    if count < 2:
        yield None
        return
    pool = _Pool(count)
    try:
        yield pool
    except BaseException:
        pool.stop()
        raise
    pool.shutdown()


def _collect_garbage_seldom() -> None:
    """Each file's IR is garbage that only the collector finds."""
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()


class _Pool(Executor):
    """A pool of processes that outlives the death of one, as when the system runs out of memory."""

    def __init__(self, count: int) -> None:
        from concurrent.futures import ProcessPoolExecutor

        self._new_pool = partial(ProcessPoolExecutor, count, initializer=_start_worker)
        self._pool = self._new_pool()

    def submit(self, fn: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        try:
            return self._pool.submit(_stoppably, fn, *args, **kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._new_pool()
            return self._pool.submit(_stoppably, fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def stop(self) -> None:
        """Each worker removes what it has half written, and exits."""
        import threading
        from multiprocessing import active_children

        threading.excepthook = lambda _: None  # the pool's own thread trips over the tasks that were cancelled
        children = active_children()
        for child in children:
            child.terminate()
        for child in children:
            child.join(_SECONDS_TO_TIDY_UP)
            child.kill()


def _start_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets it too, and stops us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=end_with_parent, daemon=True).start()
    _collect_garbage_seldom()


def _stoppably(function: Callable[..., ResultT], *args: Any, **kwargs: Any) -> ResultT:
    def unwind(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, unwind)
    try:
        return function(*args, **kwargs)
    except KeyboardInterrupt:
        os._exit(1)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
