"""Whose score has moved, and why."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from grader.gradebook.fingerprints import differences
from grader.gradebook.marks import Signature
from grader.gradebook.records import Edition, Grading, Kind
from grader.gradebook.register import Register, Seat
from grader.gradebook.results import unpack_result
from grader.gradebook.settlement import kept_score, settled_score
from grader.gradebook.store import Gradebook
from grader.text import counted, number

Grades = dict[str, dict[str, float | None]]  # By slug and student.


class Change(NamedTuple):
    seat: Seat
    before: str
    after: str
    cause: str
    checks: list[str]


def changes(
    register: Register, slug: str, seats: list[Seat], graded_before: Mapping[str, float | None]
) -> Iterator[Change]:
    """Results are compared with the last run that ended, so a resumed run also reports what its first half did."""
    book = register.book
    reported, editions = book.reported_up_to(slug), book.editions(slug)
    for seat in seats:
        key, after = seat.person.student, seat.grading
        if after is None or not (reported or graded_before):
            continue
        earlier = book.gradings_of(slug, key, reported) if after.number > reported else []
        if earlier and (earlier[-1].score, earlier[-1].status) != (after.score, after.status):
            scores = score_of(earlier[-1]), score_of(after)
            yield Change(seat, *scores, cause(earlier, after, editions), moved(book, earlier[-1], after))
        elif key in graded_before and graded_before[key] != (grade := settled_score(seat, register.deadlines)):
            why = (
                "new or mended files"
                if earlier and earlier[-1].digest != after.digest
                else "its time, roster or kept score"
            )
            yield Change(seat, number(graded_before[key]) or "no score", number(grade) or "no score", why, [])


def score_of(grading: Grading) -> str:
    return number(grading.score) or grading.status


def cause(earlier: list[Grading], after: Grading, editions: dict[int, Edition]) -> str:
    before = earlier[-1]
    causes = differences(editions[before.edition].fingerprint, editions[after.edition].fingerprint)
    if before.digest != after.digest:
        again = any(grading.digest == after.digest for grading in earlier)
        causes.insert(0, "an earlier submission came back" if again else "new or mended files")
    elif (old := before.script) and (new := after.script):
        causes += ["another paper" if old.paper != new.paper else "a key was corrected"] * (old.issue != new.issue)
        causes += ["staff marked an answer"] * (old.ruling != new.ruling)
    return ", and ".join(causes) or "graded again"


def moved(book: Gradebook, before: Grading, after: Grading) -> list[str]:
    if before.score is None or after.score is None:
        return []
    old, new = ({c.check.id: c for c in unpack_result(book.result(grading)).checks} for grading in (before, after))
    found = []
    for id in old | new:
        if (old[id].score if id in old else 0) != (new[id].score if id in new else 0):
            was, now = (
                f"{side[id].verdict.outcome.value} ({side[id].score:g})" if id in side else "absent"
                for side in (old, new)
            )
            name = (new.get(id) or old[id]).check.label or id.partition("::")[2]
            found.append(f"{name}: {was}, now {now}")
    return found


def keep_higher_scores(register: Register, slug: str, students: Collection[str], author: str) -> int:
    """Where a student's present submission once scored more, keep that score. Returns for how many."""
    book, entries = register.book, []
    for seat in register.seats(slug):
        if (latest := seat.grading) is None or latest.score is None or seat.person.student not in students:
            continue
        same = [grading for grading in book.gradings_of(slug, seat.person.student) if grading.digest == latest.digest]
        worth = {g.number: kept_score(g.score or 0, g.max_score, latest.max_score) for g in same}
        best = max(same, key=lambda grading: worth[grading.number])
        kept = seat.current().get((Kind.KEEP, ""))
        if worth[best.number] > latest.score and not (kept and (kept.value, kept.digest) == (best.score, best.digest)):
            signature = Signature(author, f"a regrade lowered the score of {best.made:%Y-%m-%d}")
            entry = signature.entry(Kind.KEEP, slug, seat.person.student, best.score)
            entry.out_of, entry.parts, entry.digest = best.max_score, best.parts, best.digest
            entries.append(seat.student.claim(entry))
    with book.transaction():
        book.add_entries(entries)
    return len(entries)


def grades(register: Register, slugs: Iterable[str]) -> Grades:
    return {
        slug: {seat.person.student: settled_score(seat, register.deadlines) for seat in register.seats(slug)}
        for slug in slugs
    }


def moved_grades(before: Grades, register: Register) -> Iterator[str]:
    """Slip days tie assignments together, so a change to one can move grades that were exported already."""
    for slug, after in grades(register, before).items():
        if count := sum(score != after.get(student) for student, score in before[slug].items()):
            yield f"This moves {counted(count, 'grade')} of {slug}. Run `grader report` and `grader export` for it."
