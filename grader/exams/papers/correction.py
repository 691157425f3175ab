"""Giving issued papers the key that a question's generator works out today, for the numbers that they showed."""

from collections.abc import Sequence

import numpy as np

from grader.course.course import Course
from grader.errors import UserError
from grader.gradebook.store import Gradebook
from grader.questions.bank import Bank
from grader.questions.face import posed
from grader.questions.generator import Generator
from grader.questions.records import ChoiceKey, Question, pack_paper, unpack_paper
from grader.questions.rejection import Unfit, already_issued
from grader.text import counted


def correct_keys(course: Course, book: Gradebook, slug: str, ids: Sequence[str]) -> list[str]:
    """Every paper is corrected, or none. Returns what to tell staff."""
    bank = Bank(course)
    generators = {id: bank[id] for id in ids}
    drawn, changed = dict.fromkeys(ids, 0), dict.fromkeys(ids, 0)
    with book.transaction():
        for issue in book.issues(slug).values():
            paper = unpack_paper(book.paper(issue.number))
            before = paper.questions.copy()
            for at, old in enumerate(before):
                if old.id in generators:
                    paper.questions[at] = _corrected(generators[old.id], old, paper.code)
                    drawn[old.id] += 1
                    changed[old.id] += paper.questions[at] != old
            if paper.questions != before:
                book.add_paper(slug, issue, pack_paper(paper))
        for id in (id for id in ids if not drawn[id]):
            raise UserError(f"`{id}` is on no paper of {slug}. No key was changed.")
    return [f"The key of {id} changed on {changed[id]} of {counted(drawn[id], 'paper')} with it." for id in drawn]


def _corrected(generator: Generator, old: Question, code: str) -> Question:
    try:
        with already_issued():
            new = generator.build(old.givens, np.random.default_rng(list(code.encode())), screened=False)
    except Unfit as unfit:
        raise UserError(f"{old.id} has no key for the numbers on paper {code}: {unfit}. No key was changed.") from None
    new.section, new.html = old.section, old.html
    for was, part in zip(old.parts, new.parts, strict=False):
        if isinstance(was.key, ChoiceKey) and isinstance(part.key, ChoiceKey):
            shown, options = [was.key.options[at] for at in was.key.order], part.key.options
            part.key.order = list(map(options.index, shown)) if sorted(shown) == sorted(options) else part.key.order
    if posed(new, 1) != posed(old, 1) or [part.name for part in new.parts] != [part.name for part in old.parts]:
        raise UserError(
            f"{old.id} no longer reads as it did on paper {code}, so its new key may answer another question. "
            "Put back its text, parts, points, places and options while you correct it. No key was changed."
        )
    return new
