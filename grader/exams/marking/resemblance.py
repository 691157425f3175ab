"""Wrong answers that are right on another student's paper, more of them than chance explains."""

import collections
import functools
import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from grader.questions.records import NumberKey, Paper, part_id

_FALSE_ALARMS = 0.002  # The most that chance may be expected to give, for each sheet.
_LEAST_CHANCE, _MOST_CHANCE = 1e-4, 0.5


class KeyIndex:
    """Each paper's numbers, both by their place on the paper and by their question."""

    def __init__(self) -> None:
        self._codes: list[str] = []
        self._slots: dict[tuple[str, int], list[tuple[float, ...]]] = collections.defaultdict(list)

    def add(self, paper: Paper) -> None:
        for label, question, part in paper.labelled():
            if isinstance(key := part.key, NumberKey):
                for slot in (label, part_id(question, part)):
                    self._slots[slot, len(key.values)].append((len(self._codes), key.tolerance, *key.values))
        self._codes.append(paper.code)

    def source(self, paper: Paper, wrong: Mapping[str, list[float]], own: Collection[str]) -> tuple[str, list[str]]:
        """The code of a paper that they fit, and their labels. Both are empty if there is none."""
        ids = {label: part_id(question, part) for label, question, part in paper.labelled()}
        others = max(1, len(self._codes) - 1)
        fits: dict[int, dict[str, float]] = collections.defaultdict(dict)
        for label, values in wrong.items():
            papers = self._accepting(label, values) | self._accepting(ids.get(label, ""), values)
            for at in papers:
                fits[at][label] = max(_chance(values), (len(papers) - 1) / others)

        def expected(at: int) -> float:
            return others * math.comb(len(wrong), len(fits[at])) * math.prod(fits[at].values())

        best = min((at for at in fits if self._codes[at] not in own), key=expected, default=None)
        return ("", []) if best is None or expected(best) > _FALSE_ALARMS else (self._codes[best], list(fits[best]))

    def _accepting(self, slot: str, values: list[float]) -> set[int]:
        if (rows := self._tables.get((slot, len(values)))) is None:
            return set()
        return set(rows[np.abs(rows[:, 2:] - values).max(axis=1) <= rows[:, 1], 0].astype(int).tolist())

    @functools.cached_property
    def _tables(self) -> dict[tuple[str, int], Any]:
        return {slot: np.array(rows) for slot, rows in self._slots.items()}


def _chance(values: list[float]) -> float:
    """That an unrelated answer has these digits. A round number is met far more often than 0.924 is."""

    def of(value: float) -> float:
        step = next((10.0**-places for places in range(3) if round(value, places) == value), 1e-3)
        return min(_MOST_CHANCE, 2 * step / max(abs(value), step))

    return max(_LEAST_CHANCE, math.prod(map(of, values)))
