"""An exam as a quiz for Moodle or Canvas, which then sets and marks it."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from grader.errors import UserError
from grader.exams.papers.quiz import canvas, moodle
from grader.exams.papers.quiz.pools import Pool, Quiz, slots_of
from grader.questions.records import ChoiceKey, CodeKey, Key, NumberKey, Question, TextKey
from grader.text import counted

__all__ = ["Pool", "Quiz", "write_quiz"]


def write_quiz(lms: Literal["moodle", "canvas"], slug: str, title: str, pools: Sequence[Pool]) -> Quiz:
    """A question goes in whole or not at all, and the remarks name each one that does not."""
    name = lms.capitalize()
    obstacle, write = (moodle.obstacle, moodle.write) if lms == "moodle" else (canvas.obstacle, canvas.write)

    def why_not(question: Question) -> str:
        has_code = any(isinstance(part.key, CodeKey) for part in question.parts)
        return f"{name} cannot run code" if has_code else obstacle(question)

    variants = (question for pool in pools for variants in pool.questions for question in variants)
    left_out = {question.id: reason for question in variants if (reason := why_not(question))}
    remarks = [f"`{id}` is left out: {reason}." for id, reason in left_out.items()]
    slots = slots_of(pools, left_out)
    if not slots:
        raise UserError("\n".join([f"{name} can hold no question of `{slug}`.", *remarks]))
    for pool in pools:
        if (drawn := sum(slot.pool is pool for slot in slots)) < pool.draw:
            remarks.append(f"`{pool.title}` gives {counted(drawn, 'question')} instead of {pool.draw}.")
    total, full = sum(slot.pool.points for slot in slots), sum(pool.draw * pool.points for pool in pools)
    difference = "" if math.isclose(total, full) else f", and the exam {full:g}"
    remarks.append(f"The quiz is worth {counted(total, 'point')}{difference}.")

    quiz = write(slug, title, slots)
    keys = [part.key for slot in slots for variants in slot.questions for each in variants for part in each.parts]
    quiz.remarks[:0] = [*remarks, *_losses(name, keys)]
    return quiz


def _losses(lms: str, keys: Sequence[Key]) -> Iterator[str]:
    if any(isinstance(key, NumberKey | ChoiceKey) and key.follows for key in keys):
        yield "There are no follow-through marks."
    if any(isinstance(key, NumberKey) for key in keys):
        yield f"{lms} reads decimals only, not 15/19 or log2(3). Each question with a number tells students so."
    if any(isinstance(key, NumberKey) and key.shape for key in keys):
        yield "Each entry of a vector or matrix earns its share of the points."
    if any(isinstance(key, ChoiceKey) and key.several for key in keys):
        yield "Where several options apply, each right tick earns a share and each wrong tick cancels one."
    if any(isinstance(key, TextKey) for key in keys):
        yield "A short text that is not listed is marked wrong, even for a hyphen or an article. Look through those."
