"""Spreads work over the machine's cores."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from emr_lint.base.errors import EmrLintError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Starting a process costs about as much as checking this many files.
_ITEMS_PER_PROCESS = 40
_LARGEST_BATCH = 24
# For each process. Results must not pile up in memory while the caller is slower than the workers.
_BATCHES_AHEAD = 8
_worker: Callable[[Any], Any] | None = None
_make_worker: Callable[[], Callable[[Any], Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_processes(
    make_worker: Callable[[], Callable[[Item], Result]],
    items: Sequence[Item],
    jobs: int | None,
    items_per_process: int = _ITEMS_PER_PROCESS,
    weight: Callable[[Item], int] = lambda item: 1,
) -> Iterator[Result]:
    """Results in the order of `items`. Each process calls `make_worker` once; it must be picklable.

    The last items are begun in the order of their `weight`, so that no process is left to finish alone.
    """
    # Windows cannot wait on more than 61 processes.
    processes = min(jobs or cores(), len(items) // items_per_process, 61)
    if processes > 1:
        size = max(1, min(_LARGEST_BATCH, items_per_process, len(items) // (processes * _BATCHES_AHEAD)))
        batches = [items[start : start + size] for start in range(0, len(items), size)]
        return _in_pool(make_worker, batches, processes, weight)
    return map(make_worker(), items)


def _in_pool(
    make_worker: Callable[[], Callable[[Item], Result]],
    batches: Sequence[Sequence[Item]],
    processes: int,
    weight: Callable[[Item], int],
) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    ahead = processes * _BATCHES_AHEAD
    waiting: deque[Future[list[Result]]] = deque()
    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(make_worker,))

    def submit(batch: Sequence[Item]) -> Future[list[Result]]:
        with _ctrl_c_postponed():
            return pool.submit(_work, batch)

    try:
        for batch in batches[:-ahead]:
            waiting.append(submit(batch))
            if len(waiting) > ahead:
                yield from waiting.popleft().result()
        last = sorted(enumerate(batches[-ahead:]), key=lambda pair: -sum(map(weight, pair[1])))
        waiting += [future for _, future in sorted((at, submit(batch)) for at, batch in last)]
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor as error:
        raise EmrLintError(
            "a worker process died, perhaps for lack of memory. Try a lower --jobs."
        ) from error
    finally:
        # Running batches finish: a worker killed halfway through its answer would hang the pool.
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """A pool that is interrupted while it starts a process cannot shut down."""
    received: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if received:
        signal.raise_signal(signal.SIGINT)


def _start(make_worker: Callable[[], Callable[[Any], Any]]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    global _make_worker
    _make_worker = make_worker
    # Often enough to free each file's tree while it is warm, which a short run has no need of.
    gc.set_threshold(50_000, 20, 20)
    # Ctrl-C reaches the whole process group; the parent alone reports it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow_parent, daemon=True).start()


def _work(batch: Sequence[Any]) -> list[Any]:
    # Made here, not in `_start`, so that a failure reaches the parent with its message.
    global _worker
    _worker = _worker or _make_worker()
    return list(map(_worker, batch))
