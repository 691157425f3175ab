"""Naming a known mistake. A wrong hint is worse than none, so every doubt ends in silence."""

import collections
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from grader.checks.compare import close, without_tensors
from grader.checks.failures import Outcome
from grader.grading.result import Diagnosis
from grader.grading.trial import Trial
from grader.sandbox.remote import Handle
from grader.sandbox.stand_in import map_leaves

_RTOL = 1e-3
_NEARER = 0.05  # A match is this much nearer to the mistake's answer than to the right one.


class Symptom(Struct):
    outcome: Outcome
    stage: str
    evidence: Any

    @classmethod
    def of(cls, trial: Trial) -> "Symptom":
        plain = map_leaves(trial.evidence, lambda leaf: None if type(leaf) is Handle else without_tensors(leaf))
        return cls(trial.verdict.outcome, trial.verdict.stage, plain)


class Profile(Struct):
    """How a known mistake behaves on the checks of the function that it is in."""

    diagnosis: Diagnosis
    symptoms: dict[str, Symptom]
    upstream: dict[str, list[str]]  # The checks of each other function whose errors could look the same.


Profiles = Callable[[set[str]], list[Profile]]  # Given the failed checks.


def diagnose(trials: Mapping[str, Trial], profiles: Profiles) -> None:
    """Give each failed check the one mistake that explains it, if there is one."""
    for id, (diagnosis, *rivals) in explanations(trials, profiles).items():
        if not rivals:
            trials[id].verdict.diagnosis = diagnosis


def explanations(trials: Mapping[str, Trial], profiles: Profiles) -> dict[str, list[Diagnosis]]:
    unexplainable = (Outcome.PASSED, Outcome.NOT_ATTEMPTED)
    symptoms = {id: Symptom.of(trial) for id, trial in trials.items() if trial.verdict.outcome not in unexplainable}
    found = collections.defaultdict(list)
    for profile in profiles(set(symptoms)) if symptoms else []:
        if _fits(profile, trials, symptoms):
            for id in symptoms.keys() & profile.symptoms.keys():
                found[id].append(profile.diagnosis)
    return found


def _fits(profile: Profile, trials: Mapping[str, Trial], symptoms: Mapping[str, Symptom]) -> bool:
    """The student must pass what the mistake passes, and fail what it fails in the same way."""
    run = [id for id in profile.symptoms if id in trials]
    for id in run:
        known = profile.symptoms[id]
        if known.outcome is not trials[id].verdict.outcome:
            return False
        if id in symptoms and not _same(symptoms[id], known, trials[id].expected):
            return False
    replaced = {name for id in run for name in trials[id].verdict.stand_ins}
    for function, checks in profile.upstream.items():
        if function not in replaced and any(id in trials and not trials[id].passed for id in checks):
            return False
    # Countless mistakes give None, NaN, zeros or an endless loop on every input.
    return any(id not in symptoms or _telling(symptoms[id].evidence) for id in run)


def _same(student: Symptom, known: Symptom, expected: Any) -> bool:
    if student.stage != known.stage or not _alike(student.evidence, known.evidence):
        return False
    if student.stage not in ("values", "gradient") or expected is None:
        return True
    got = student.evidence.astype(complex)
    return not np.abs(got - known.evidence).max() > _NEARER * np.abs(got - expected).max()


def _alike(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_alike(first[key], second[key]) for key in first)
    if isinstance(first, list | tuple) or isinstance(second, list | tuple):
        sequences = all(isinstance(value, list | tuple) or getattr(value, "ndim", 0) for value in (first, second))
        return sequences and len(first) == len(second) and all(map(_alike, first, second))
    if _numeric(first) and _numeric(second):
        return close(np.asarray(first), np.asarray(second), _RTOL)
    return type(first) is type(second) and bool(np.array_equal(first, second))


def _numeric(value: Any) -> bool:
    return np.asarray(value).dtype.kind in "biufc"


def _telling(evidence: Any) -> bool:
    if isinstance(evidence, dict | list | tuple):
        return any(map(_telling, evidence.values() if isinstance(evidence, dict) else evidence))
    if _numeric(evidence):
        return bool((np.isfinite(evidence) & (np.asarray(evidence) != 0)).any())
    return evidence is not None
