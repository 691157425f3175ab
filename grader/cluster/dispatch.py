"""Handing submissions to the workers that are fit for them, as workers come and go.

Every task names its worker, so that Dask sends nothing to one that has not been vetted. The coroutines run in the
client's own thread, and reach the caller's through a queue.
"""

import asyncio
import copy
import itertools
import operator
import pickle
import pkgutil
import queue
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future

from grader.checks.failures import Outcome
from grader.cluster.address import safe_address
from grader.cluster.installation import Installation, installation, refuse_unlike
from grader.cluster.parcel import Parcel
from grader.cluster.seat import Sealed, Seat, open_seat
from grader.errors import UserError
from grader.gradebook.results import unpack_result
from grader.grading.result import Result
from grader.intake import Submission
from grader.text import some_of

_SECONDS_BETWEEN_ROLL_CALLS = 0.5
_TRIES = 3  # So that a submission which brings its worker down cannot do so for ever.
_RESUME = "What was graded is stored, and the same command goes on from there."


@dataclass
class _Job:
    key: str
    submission: Submission
    tries: int = 0
    result: Result | None = None


class Dispatcher:
    def __init__(self, client: Client, ours: Installation, parcel: Parcel, tell: Callable[[str], None]) -> None:
        self._client, self._ours, self._tell = client, ours, tell
        self._parcel, self._faulty = Sealed(pickle.dumps(parcel)), parcel.faulty
        self._waiting: asyncio.Queue[_Job] = asyncio.Queue()
        self._news: queue.SimpleQueue[_Job | Exception | None] = queue.SimpleQueue()
        self._threads = 0

    def mark(
        self, submissions: Iterable[tuple[str, Submission]]
    ) -> Generator[tuple[str, Submission, Result | None], None, None]:
        """Yield each with its result as it finishes, or with None if it was lost at every try."""
        loop, jobs = self._client.loop.asyncio_loop, itertools.starmap(_Job, submissions)
        supervisor = asyncio.run_coroutine_threadsafe(self._supervise(), loop)
        in_flight = 0
        try:
            while True:
                for job in itertools.islice(jobs, max(0, 2 * self._threads + 1 - in_flight)):
                    loop.call_soon_threadsafe(self._waiting.put_nowait, job)
                    in_flight += 1
                if not in_flight:
                    return
                if isinstance(news := self._news.get(), Exception):
                    raise news
                if news:
                    in_flight -= 1
                    yield news.key, news.submission, news.result
        finally:
            supervisor.cancel()

    async def _supervise(self) -> None:
        employed: dict[str, asyncio.Task[None]] = {}
        refused: dict[str, str] = {}
        told_to_wait = False
        try:
            while True:
                present = await self._roll_call()
                for worker in employed.keys() - present.keys():
                    if employed.pop(worker).cancel():
                        self._tell(f"The worker {worker} has left. What it held goes to the others.")
                    refused.pop(worker, None)
                for worker in present.keys() - employed.keys():
                    employed[worker] = asyncio.create_task(self._employ(worker, present[worker]))
                newly = {w: _reason(task) for w, task in employed.items() if task.done() and w not in refused}
                refused |= newly
                if present and len(refused) == len(present):
                    raise UserError("\n".join(["No worker can grade this assignment.", *_refusals(refused)]))
                for line in _refusals(newly):
                    self._tell(line)
                if not present and not told_to_wait:
                    self._tell("Waiting for workers to join. Ctrl-C stops, and keeps what was graded.")
                told_to_wait = not present
                self._threads = sum(threads for worker, threads in present.items() if worker not in refused)
                self._news.put(None)  # There may be room for more.
                await asyncio.sleep(_SECONDS_BETWEEN_ROLL_CALLS)
        except Exception as error:
            self._news.put(error)
        finally:
            for task in employed.values():
                task.cancel()

    async def _roll_call(self) -> dict[str, int]:
        """Each worker, with its number of threads."""
        try:
            if self._client.status == "running":
                return dict(await self._client.nthreads())
        except (OSError, RuntimeError):
            pass
        raise UserError(f"The connection to the scheduler was lost. {_RESUME}")

    async def _employ(self, worker: str, threads: int) -> None:
        """Ends only by raising why the worker is unfit."""
        safe_address(worker)
        # By name, because a task that a worker cannot unpickle would bring it down, and not say why.
        ask = self._submit(worker, pkgutil.resolve_name, f"{installation.__module__}:{installation.__name__}")
        refuse_unlike(self._ours, await self._submit(worker, operator.methodcaller("__call__"), ask))
        parcel = self._submit(worker, copy.copy, self._parcel)
        seats = [asyncio.create_task(self._keep_seat_busy(worker, parcel)) for _ in range(threads)]
        try:
            await asyncio.gather(*seats)
        finally:
            for seat in seats:
                seat.cancel()

    async def _keep_seat_busy(self, worker: str, parcel: Future) -> None:
        """After any fault, the seat is replaced by one that has proved itself afresh."""
        while True:
            seat = self._submit(worker, open_seat, parcel)
            try:
                if refusal := await self._submit(worker, operator.attrgetter("refusal"), seat):
                    raise UserError(refusal)
                while await self._try(worker, seat, await self._waiting.get()):
                    pass
            finally:
                seat.release()

    async def _try(self, worker: str, seat: Future, job: _Job) -> bool:
        sound = False
        job.tries += 1
        try:
            if packed := await self._submit(worker, Seat.mark, seat, Sealed(pickle.dumps(job.submission))):
                job.result = unpack_result(packed)
                faults = (each.check.id for each in job.result.checks if each.verdict.outcome is Outcome.GRADER_FAULT)
                sound = all(id in self._faulty for id in faults)
            return sound
        finally:  # Also when the worker leaves.
            if sound or job.tries == _TRIES:
                self._news.put(job)
            else:
                self._waiting.put_nowait(job)

    def _submit(self, worker: str, function: Callable[..., Any], *arguments: Any) -> Future:
        return self._client.submit(function, *arguments, workers=[worker], pure=False)


def _reason(task: "asyncio.Task[None]") -> str:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, ImportError):
        return f"It lacks this version of ml-grader: {error}."
    return str(error) if isinstance(error, UserError) else f"It failed with {error!r}."


def _refusals(reasons: dict[str, str]) -> list[str]:
    """A line for each reason, since a cluster's workers tend to be unfit alike."""
    by_reason = {reason: sorted(w for w in reasons if reasons[w] == reason) for reason in reasons.values()}
    return [f"No work goes to {some_of(workers)}. {reason}" for reason, workers in by_reason.items()]
