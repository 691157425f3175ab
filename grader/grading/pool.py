"""Forked workers. They inherit the collected checks and the reference's results, and a dead one loses one task."""

import collections
import contextlib
import gc
import multiprocessing
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from grader.sandbox.confine import die_with_parent

T = TypeVar("T")

Setup = Callable[[int], AbstractContextManager[Callable[[str], T]]]


def run_tasks(tasks: Sequence[str], jobs: int, setup: Setup[T]) -> Generator[tuple[str, T | None], None, None]:
    """Yield each task with its result as it finishes, or with None if its worker died.

    `setup(slot)` runs once in each worker, and gives the function that does a task.
    """
    waiting = collections.deque(tasks)
    busy: dict[Any, tuple[BaseProcess, int, str]] = {}
    workers: list[BaseProcess] = []

    def start(slot: int) -> None:
        ours, theirs = multiprocessing.Pipe()
        worker = multiprocessing.get_context("fork").Process(target=_work, args=(theirs, setup, slot))
        worker.start()
        theirs.close()
        workers.append(worker)
        assign(ours, worker, slot)

    def assign(line: Connection, worker: BaseProcess, slot: int) -> None:
        task = waiting.popleft() if waiting else None
        with contextlib.suppress(ConnectionError):  # The wait below sees that it died.
            line.send(task)
        if task is not None:
            busy[line] = worker, slot, task

    gc.freeze()  # Or each worker's first collection would copy every page.
    try:
        for slot in range(min(jobs, len(tasks))):
            start(slot)
        while busy:
            for line in wait(list(busy)):
                assert isinstance(line, Connection)
                worker, slot, task = busy.pop(line)
                try:
                    result = line.recv()
                except (EOFError, ConnectionError):
                    result = None
                    if waiting:
                        start(slot)
                else:
                    if isinstance(result, OSError):
                        raise result
                    assign(line, worker, slot)
                yield task, result
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _work(line: Connection, setup: Setup[T], slot: int) -> None:
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with setup(slot) as do:
        while (task := line.recv()) is not None:
            try:
                line.send(do(task))
            except OSError as error:  # A full disk stops the batch, with one message.
                line.send(error)
