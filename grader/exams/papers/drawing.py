"""Drawing a paper: which questions, and which numbers."""

import collections
import contextlib
import hmac
from collections.abc import Callable, Iterator, Sequence

import msgspec
import numpy as np

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.exams.papers.codes import paper_code
from grader.exams.papers.pools import Pool, generators_in, pools_of
from grader.intake.people import Person
from grader.questions.bank import Bank
from grader.questions.generator import Generator, Givens
from grader.questions.records import Paper, Question
from grader.questions.rejection import Unfit
from grader.reports.markdown import render

_PRACTICE_BELOW = 32  # Of 256: the share of each question's variants that is kept for practice papers.


class Drawer:
    def __init__(self, course: Course, exam: Assignment, *, warm: bool = True) -> None:
        self.pools = pools_of(Bank(course), exam)
        self._key = course.key_for(exam.slug)
        self._practice_key = course.key_for("/practice")  # The same for every exam, as they share the bank.
        self.instructions = exam.instructions
        for generator in generators_in(self.pools) if warm else []:
            self.variant(generator, "first")  # Before any fork, so that imports are paid for once.

    def paper(self, holder: Person, sitting: int, seen: Sequence[Question] = ()) -> Paper:
        """A resit avoids the questions that were `seen`, or failing that their numbers."""
        return self._paper(f"sitting {sitting}\0{holder.student}", self.pools, holder, sitting, seen)

    def spare(self, number: int, sitting: int) -> Paper:
        return self._paper(f"spare {number} of sitting {sitting}", self.pools, sitting=sitting)

    def practice(self, number: int, pools: list[Pool]) -> Paper:
        return self._paper(f"practice {number}", pools, wanted=self._is_for_practice)

    def practice_pools(self) -> list[Pool]:
        """Only questions that have variants of both sorts, so that no practice solution is also an exam's key."""

        def suits(generator: Generator) -> bool:
            with contextlib.suppress(Unfit):
                sorts = (self._is_for_practice, self._is_for_exams)
                return generator.suits_practice and all(generator.variant(self._rng("first"), sort) for sort in sorts)
            return False

        suitable = set(filter(suits, generators_in(self.pools)))
        pools = [Pool(section, [each for each in found if each in suitable]) for section, found in self.pools]
        return [pool for pool in pools if pool.generators]

    def variant(
        self,
        generator: Generator,
        seed: str,
        wanted: Callable[[Givens], bool] | None = None,
        seen: Sequence[Givens] = (),
    ) -> Question:
        """A question with few variants may have to repeat one."""
        wishes = [lambda givens: self._is_for_exams(givens) and givens not in seen, self._is_for_exams, lambda _: True]
        for wish in [wanted] if wanted else wishes:
            try:
                return generator.variant(self._rng(f"{seed}\0{generator.id}"), wish)
            except Unfit as unfit:
                reason = unfit
        raise UserError(f"{generator.path} gives no variant that is fit to issue: {reason}.")

    def distinct_variants(self, generator: Generator, count: int) -> list[Question]:
        """For a quiz. There are fewer if the question has no more."""
        found: list[Question] = []
        while len(found) < count:
            seen = [question.givens for question in found]
            if (question := self.variant(generator, f"quiz {len(found)}", seen=seen)).givens in seen:
                break
            found.append(question)
        return found

    def _paper(
        self,
        seed: str,
        pools: list[Pool],
        holder: Person | None = None,
        sitting: int = 0,
        seen: Sequence[Question] = (),
        wanted: Callable[[Givens], bool] | None = None,
    ) -> Paper:
        questions = []
        for title, generator in self._chosen(pools, self._rng(seed), {question.id for question in seen}):
            question = self.variant(generator, seed, wanted, [old.givens for old in seen if old.id == generator.id])
            questions.append(msgspec.structs.replace(question, section=title))
        code = paper_code(self._key, msgspec.json.encode([seed, self.instructions, questions]))
        for question in questions:
            question.html = str(render(question.text))
        return Paper(code, sitting, holder, self.instructions, questions)

    def _chosen(self, pools: list[Pool], rng: np.random.Generator, seen: set[str]) -> Iterator[tuple[str, Generator]]:
        """A section spreads its draws over its topics."""
        taken: set[str] = set()
        for section, generators in pools:
            topics = collections.Counter[str]()
            left = [generators[at] for at in rng.permutation(len(generators)) if generators[at].id not in taken]
            chosen = []
            for _ in range(min(section.draw, len(left))):
                chosen.append(min(left, key=lambda each: (each.id in seen, topics[each.topic])))
                left.remove(chosen[-1])
                topics[chosen[-1].topic] += 1
            taken.update(generator.id for generator in chosen)
            yield from ((section.title, generator) for generator in sorted(chosen, key=generators.index))

    def _rng(self, seed: str) -> np.random.Generator:
        return np.random.default_rng(int.from_bytes(hmac.digest(self._key, seed.encode(), "sha256"), "big"))

    def _is_for_practice(self, givens: Givens) -> bool:
        return hmac.digest(self._practice_key, msgspec.json.encode(givens), "sha256")[0] < _PRACTICE_BELOW

    def _is_for_exams(self, givens: Givens) -> bool:
        return not self._is_for_practice(givens)
