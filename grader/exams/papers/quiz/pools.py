"""What a quiz is made from, and how its questions are shared out so that nobody draws one twice."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from grader.questions.records import Question


@dataclass
class Pool:
    title: str
    draw: int
    questions: list[list[Question]]  # The variants of each. All are worth the same.

    @property
    def points(self) -> float:
        return self.questions[0][0].points if self.questions else 0


@dataclass
class Quiz:
    file_name: str
    content: bytes
    remarks: list[str]  # For staff.


@dataclass
class Slot:
    """One place in the quiz. No other slot has any of its questions."""

    pool: Pool
    questions: list[list[Question]]


def slots_of(pools: Sequence[Pool], left_out: Container[str]) -> list[Slot]:
    """In the order of the pools, with as many slots for each as it draws, or as it has questions for."""
    held = [{each[0].id: each for each in pool.questions if each[0].id not in left_out} for pool in pools]
    slots: list[list[Slot]] = [[] for _ in pools]
    taken: set[str] = set()

    def take(at: int, most: int | None = None) -> list[list[Question]]:
        ids = [id for id in held[at] if id not in taken][:most]
        taken.update(ids)
        return [held[at][id] for id in ids]

    # Pools can overlap, as a topic does with one of its questions, so those with least choice go first.
    order = sorted(range(len(pools)), key=lambda at: len(held[at]))
    for at in order:
        slots[at] = [Slot(pools[at], [variants]) for variants in take(at, pools[at].draw)]
    for at in order:
        for turn, variants in enumerate(take(at) if slots[at] else []):
            slots[at][turn % len(slots[at])].questions.append(variants)
    return [slot for each in slots for slot in each]
