"""Recording the public checks' random draws and reference results, for a handout to replay in order."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.checks.seeds import seeds_for
from grader.errors import UserError
from grader.grading.batch import shortfall
from grader.grading.judge import Judge
from grader.grading.reference import Consultation
from grader.local.replay import Recording, ReplayedReference, ReplayedRng, changed_in_place
from grader.sandbox import wire
from grader.sandbox.conversation import Conversation
from grader.sandbox.lane import Lane
from grader.sandbox.stand_in import PLAIN, map_leaves

Exchanges = list[tuple[bytes, bytes]]


class _RecordedRng:
    def __init__(self, rng: np.random.Generator) -> None:
        self.draws: list[tuple[str, bytes]] = []
        self._rng = rng

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._rng, name)

        def draw(*args: Any, **kwargs: Any) -> Any:
            value = method(*args, **kwargs)
            target = changed_in_place(name, args, kwargs)
            self.draws.append((name, wire.pack(value if target is None else target, PLAIN)))
            return value

        return draw


class _Nudged(Conversation):
    """Another right solution, as far as a check can tell: its results differ in the last digits."""

    def decode(self, reply: bytes) -> Any:
        def nudge(leaf: Any) -> Any:
            inexact = isinstance(leaf, float) or "float" in str(getattr(type(leaf), "dtype", "") and leaf.dtype)
            return leaf * (1 + 2e-7) if inexact else leaf

        value = super().decode(reply)
        return value if b'"original"' in reply else map_leaves(value, nudge)


def record(judge: Judge, lane: Lane, ids: list[str]) -> tuple[dict[str, Recording], Exchanges]:
    """The recordings, and everything that the reference was asked and answered in a student's place."""
    recordings: dict[str, Recording] = {}
    cases: Exchanges = []
    with judge.hosting(judge.assignment.reference_files, lane) as sitting:

        def run(id: str, kind: type[Conversation]) -> tuple[str, list[tuple[str, bytes]], Exchanges, Exchanges]:
            student, reference = sitting.converse(id, kind), Consultation(judge.reference)
            student.log, reference.log = [], []
            rng = _RecordedRng(np.random.default_rng(seeds_for(id, judge.key).inputs))
            return shortfall(sitting.run(id, student, reference, rng)), rng.draws, reference.log, student.log

        for id in ids:
            problem, draws, consulted, asked = run(id, Conversation)
            if problem:
                raise UserError(f"{id} cannot be recorded for the handout: {problem}")
            _, other_draws, other_consulted, _ = run(id, _Nudged)
            if other_draws != draws[: len(other_draws)] or other_consulted != consulted[: len(other_consulted)]:
                raise UserError(
                    f"{id} cannot be replayed in a handout, because what it asks of `reference` or `rng` depends on a "
                    "student's result, or on randomness from outside `rng`. Change it, or make it a hidden check."
                )
            recordings[id] = recording = Recording(draws, [reply for _, reply in consulted])
            cases += asked
            if problem := shortfall(sitting.run(id, None, ReplayedReference(recording), ReplayedRng(recording))):
                raise UserError(f"{id} fails when `reference` is replayed from a recording: {problem}")
    return recordings, cases
