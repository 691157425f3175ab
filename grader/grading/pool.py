"""Forked workers. They inherit the collected checks and the reference's results, and a dead one loses one task."""

import contextlib
import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from grader.errors import GraderFault, UserError
from grader.sandbox.confine import die_with_parent
from grader.sandbox.launcher import ForkServer

Task = TypeVar("Task")
T = TypeVar("T")

_STOPS_THE_BATCH = (OSError, UserError, GraderFault)  # Such as a full disk, which deserves one message.
_SERVER_LIVES = 4

Setup = Callable[[int], Callable[[Task], T]]


def worker_count(jobs: int | None) -> int:
    """What `--jobs` asked for, or else one for each core that this process may use."""
    return jobs or len(os.sched_getaffinity(0))


def keep_to_one_core(slot: int, jobs: int, tasks: int) -> None:
    """A worker and its child take turns, and waking another core for each turn costs more than most calls."""
    cores = sorted(os.sched_getaffinity(0))
    if jobs == len(cores) <= tasks:
        os.sched_setaffinity(0, [cores[slot]])


def run_tasks(tasks: Iterable[Task], jobs: int, setup: Setup[Task, T]) -> Generator[tuple[Task, T | None], None, None]:
    """Yield each task with its result as it finishes, or with None if its worker died.

    `setup(slot)` runs once in each worker, and gives the function that does a task.
    """
    waiting = iter(tasks)
    busy: dict[Any, tuple[BaseProcess, int, Task]] = {}
    workers: list[BaseProcess] = []

    def start(slot: int) -> None:
        if (task := next(waiting, None)) is None:
            return
        ours, theirs = multiprocessing.Pipe()
        worker = multiprocessing.get_context("fork").Process(target=_work, args=(theirs, setup, slot, os.getpid()))
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # Until the worker can ignore Ctrl-C.
        try:
            worker.start()
            workers.append(worker)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        theirs.close()
        assign(ours, worker, slot, task)

    def assign(line: Connection, worker: BaseProcess, slot: int, task: Task | None) -> None:
        with contextlib.suppress(ConnectionError):  # The wait below sees that it died.
            line.send(task)
        if task is not None:
            busy[line] = worker, slot, task

    gc.freeze()  # Or each worker's first collection would copy every page.
    try:
        for slot in range(jobs):
            start(slot)
        while busy:
            for line in wait(list(busy)):
                assert isinstance(line, Connection)
                worker, slot, task = busy.pop(line)
                try:
                    result = line.recv()
                except (EOFError, OSError):  # The second, if it died in mid-message.
                    result = None
                    start(slot)
                else:
                    if isinstance(result, _STOPS_THE_BATCH):
                        raise result
                    assign(line, worker, slot, next(waiting, None))
                yield task, result
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def run_sandboxed_tasks(
    server: ForkServer, tasks: Iterable[Task], jobs: int, setup: Setup[Task, T]
) -> Generator[tuple[Task, T | None], None, None]:
    """As `run_tasks`. If the fork server dies, a new one and new workers take over the tasks that were under way."""
    fresh, under_way = enumerate(tasks), dict[int, Task]()

    def remaining() -> Generator[tuple[int, Task], None, None]:
        yield from list(under_way.items())
        for number, task in fresh:
            under_way[number] = task
            yield number, task

    def setup_numbered(slot: int) -> Callable[[tuple[int, Task]], T]:
        do = setup(slot)
        return lambda numbered: do(numbered[1])

    for life in range(_SERVER_LIVES):
        if life:
            server.restart()
        with contextlib.closing(run_tasks(remaining(), jobs, setup_numbered)) as finished:
            for (number, _), result in finished:
                if server.has_died():
                    break
                yield under_way.pop(number), result
            else:
                return
    raise GraderFault(f"The fork server stopped {_SERVER_LIVES} times: {server.last_words()}. Run this again.")


def _work(line: Connection, setup: Setup[Task, T], slot: int, parent: int) -> None:
    die_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    do = setup(slot)
    while (task := line.recv()) is not None:
        try:
            line.send(do(task))
        except _STOPS_THE_BATCH as error:
            line.send(error)
