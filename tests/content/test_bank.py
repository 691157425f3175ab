"""What holds for every question of the bundled bank."""

import re
import runpy

import numpy as np
import pytest
from bank_variants import BANK, SHARING_VARIANTS, variants

from grader.questions.comparing import followed, within
from grader.questions.records import ChoiceKey, CodeKey, NumberKey
from grader.questions.references import importing_from

pytestmark = SHARING_VARIANTS
each_question = pytest.mark.parametrize("id", BANK.ids)
starts_with_a_letter = re.compile(r"\W*[a-l]\b(?!\$-NN)", re.I).match  # $k$-NN is one word.


def parts_of(id):
    return [part for question in variants(id) for part in question.parts]


@each_question
def test_reusing_rounded_answers_stays_within_tolerance(id):
    for question in variants(id):
        written = {}
        for part in question.parts:
            if isinstance(key := part.key, NumberKey):
                values = np.round(followed(key.follows, written) if key.follows else key.values, key.places)
                assert within(values, key.values, key.tolerance), part.name
                written[part.name] = values.reshape(key.shape)


@each_question
def test_no_option_starts_with_what_could_be_an_options_letter(id):
    options = {option for part in parts_of(id) if isinstance(part.key, ChoiceKey) for option in part.key.options}
    if "/ideas-" in id:  # A few variants do not show every statement.
        with importing_from(BANK[id].path.parents[1]):
            options.update(runpy.run_path(str(BANK[id].path))["POOL"].verdicts)
    assert not list(filter(starts_with_a_letter, options))


@each_question
def test_nothing_asks_for_a_percentage(id):
    assert not [part.prompt for part in parts_of(id) if re.search("per ?cent", part.prompt)]


@each_question
def test_code_stands_in_closed_blocks_and_a_solution_shows_the_keys(id):
    for question in variants(id):
        for text in (question.text, question.solution, *(part.prompt for part in question.parts)):
            fences = [line for line in text.splitlines() if "```" in line]
            assert all(re.fullmatch(r"```\w*", line) for line in fences[::2])
            assert fences[1::2] == ["```"] * len(fences[::2])
        for part in question.parts:
            if isinstance(part.key, CodeKey):
                assert f"```python\n{part.key.solution}```" in question.solution


@pytest.mark.parametrize("topic", sorted({id.partition("/")[0] for id in BANK.ids}))
def test_a_topic_has_short_questions_of_each_size(topic):
    short = [id for id in BANK.named(topic) if not re.search("/(long|essay)-", id)]
    assert sorted(variants(id)[0].points for id in short) == [3, 4, 6, 6, 6, 6]
