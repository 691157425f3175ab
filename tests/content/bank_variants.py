"""Variants of the bundled questions, drawn once for all the tests, and their comparison with an oracle."""

import functools
from types import SimpleNamespace

import numpy as np
import pytest
from course_modules import ROOT

from grader.checks.compare import without_tensors
from grader.course.course import Course
from grader.questions.bank import Bank
from grader.questions.plain import thaw
from grader.questions.records import ChoiceKey, NumberKey

BANK = Bank(Course.find(ROOT))
SHARING_VARIANTS = pytest.mark.xdist_group("bank")  # One worker, and so one cache.


@functools.cache
def variants(id, count=8):
    rng = np.random.default_rng(8)
    return [BANK[id].variant(rng) for _ in range(count)]


def givens(question):
    return SimpleNamespace(**{name: thaw(value) for name, value in question.givens.items()})


def question_id(topic, oracle):
    return f"{topic}/{oracle.__name__.replace('_', '-')}"


def by_question(oracles_by_topic):
    return {question_id(topic, oracle): oracle for topic, oracles in oracles_by_topic.items() for oracle in oracles}


def assert_keys_agree(id, oracle):
    """From the givens, `oracle` answers every number and choice, in order or by name.

    It answers a choice with the places of the right options, or with words that only the right one has.
    """
    for question in variants(id):
        keys = {part.name: part.key for part in question.parts if isinstance(part.key, NumberKey | ChoiceKey)}
        answers = oracle(givens(question))
        if not isinstance(answers, dict):
            answers = dict(zip(keys, answers, strict=True))
        assert answers.keys() == keys.keys()
        for name, key in keys.items():
            want = without_tensors(answers[name])
            if isinstance(key, NumberKey):
                assert key.values == pytest.approx(np.ravel(want), abs=1e-5), name
            else:
                assert key.right == (_places_of(want, key.options) if isinstance(want, str) else want), name


def _places_of(words, options):
    return [options.index(words)] if words in options else [at for at, text in enumerate(options) if words in text]
