"""Telling that the submissions and roster rows of different assignments are one student's."""

import collections
import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grader.errors import UserError
from grader.gradebook.records import Arrival, Entry, Token
from grader.intake.matching import label, name_words
from grader.intake.people import Enrolled, IdKind, Person
from grader.text import did_you_mean

_LISTED = 5


@dataclass(eq=False, slots=True)
class Student:
    person: Person  # With the first key that they had, and the latest name.
    tokens: set[Token]
    namesake: bool = False

    @property
    def has_lasting_id(self) -> bool:
        return any("/" not in kind for kind, _ in self.tokens)

    def claim(self, entry: Entry) -> Entry:
        """A submission's key comes first, as it never changes hands, while a roster's rows come and go."""
        entry.tokens = sorted(self.tokens, key=lambda t: (not t[0].startswith("key/"), t[0].startswith("roster/"), t))
        entry.name = self.person.name
        return entry

    def answers_to(self, name: str) -> bool:
        return not self.person.name or bool(set(name_words(name)) & set(name_words(self.person.name)))

    @property
    def is_anonymous(self) -> bool:
        """Nothing ties this student's work to their other assignments."""
        return (self.namesake or not self.person.name) and not self.has_lasting_id


class Directory:
    def __init__(self, arrivals: Sequence[Arrival], rosters: Mapping[str, list[Enrolled]]) -> None:
        enrolled = {slug: [row.person for row in roster] for slug, roster in rosters.items()}
        senders = collections.defaultdict(list)
        for arrival in arrivals:
            senders[arrival.slug].append(arrival.person)
        self._by_token: dict[Token, Student] = {}
        shared: set[Token] = set()  # What two people share, such as an e-mail of "none", is no one's id.
        for slug, people in enrolled.items():
            shared |= _repeated(_tokens(people, slug, "roster"))
        for source, lists in (("roster", enrolled), ("key", senders)):
            for slug, people in lists.items():  # One at a time, since a term's tokens are mostly repeats.
                listed = _tokens(people, slug, source)
                unusable = shared if source == "roster" else shared | _repeated(listed)
                for person, tokens in zip(people, listed, strict=True):
                    own = tokens - unusable
                    self._join([*filter(None, map(self._by_token.get, own)), Student(person, own)])
        self._join_by_weaker_signs()

    @property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(self._by_token.values()))

    def of_arrival(self, arrival: Arrival) -> Student:
        return self._by_token[f"key/{arrival.slug}", arrival.person.student]

    def of_roster_row(self, slug: str, row: Enrolled) -> Student:
        return self._by_token[f"roster/{slug}", row.person.student]

    def of_id(self, kind: IdKind, value: str) -> Student | None:
        return self._by_token.get((kind.value, value))

    def of_entry(self, entry: Entry) -> Student | None:
        if entry.tokens:
            known = next((self._by_token[token] for token in entry.tokens if token in self._by_token), None)
            # Moodle's number for a group can turn out to be its number for some student too.
            names = {name_words(entry.name), name_words(known.person.name)} - {()} if known else set()
            return None if len(names) > 1 and all("/" in kind for kind, _ in entry.tokens) else known
        found = self._candidates(entry.student, entry.slug)
        return found[0] if len(found) == 1 else None

    def find(self, text: str, slug: str = "") -> Student | None:
        """By any id, or by name. Raises if that could be several."""
        found = self._candidates(text, slug)
        if len(found) > 1:
            listed = ", ".join(label(student.person) for student in found[:_LISTED])
            raise UserError(f"`{text}` could be {listed}. Give an id that only one has.")
        return found[0] if found else None

    def require(self, text: str, slug: str) -> Student:
        if student := self.find(text, slug):
            return student
        if not text.strip():
            raise UserError("No student is given.")
        raise UserError(f"The gradebook knows no student `{text}`.{self.suggest(text)}")

    def suggest(self, text: str) -> str:
        return did_you_mean(text, [*self._by_value, *(student.person.name for student in self.students)])

    def _candidates(self, text: str, slug: str) -> list[Student]:
        for kind in (f"key/{slug}", f"roster/{slug}"):
            if student := self._by_token.get((kind, text)):
                return [student]
        value = text.strip().casefold()
        return self._by_value.get(value) or self._by_name.get(name_words(text)) or self._unpadded.get(value, [])

    @functools.cached_property
    def _by_value(self) -> dict[str, list[Student]]:
        return self._index_values()

    @functools.cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[Student]]:
        return self._index_names()

    @functools.cached_property
    def _unpadded(self) -> dict[str, list[Student]]:
        """As a spreadsheet saves 00417."""
        index = collections.defaultdict[str, list[Student]](list)
        for value, students in self._by_value.items():
            if value.isdecimal():
                index[value.lstrip("0")] += students
        return index

    def _join_by_weaker_signs(self) -> None:
        for value, students in self._index_values().items():
            tokens = (token for student in students for token in student.tokens)
            if len(students) == 2 and any(kind == IdKind.PLAIN and text.casefold() == value for kind, text in tokens):
                self._join_unless_contradicted(students)
        for students in self._index_names().values():
            needed = sum(student.has_lasting_id for student in students) <= 1
            if len(students) > 1 and not (needed and self._join_unless_contradicted(students)):
                for student in students:
                    student.namesake = True

    def _join_unless_contradicted(self, students: list[Student]) -> bool:
        current = {self._by_token[min(student.tokens)] for student in students}
        kinds = collections.Counter(kind for student in current for kind in dict(student.tokens))
        if max(kinds.values()) == 1:
            self._join(sorted(current, key=lambda student: (student.has_lasting_id, min(student.tokens))))
        return max(kinds.values()) == 1

    def _join(self, students: Iterable[Student]) -> None:
        joined, *others = dict.fromkeys(students)
        for other in others:
            old, new = joined.person, other.person
            if new is not old:
                joined.person = old.updated(old.student, new.name, new.ids)
            joined.tokens |= other.tokens
        for student in others or [joined]:  # Unless it is new, its own tokens lead to it already.
            for token in student.tokens:
                self._by_token[token] = joined

    def _index_values(self) -> dict[str, list[Student]]:
        index = collections.defaultdict(list)
        for student in self.students:
            for value in {value.casefold() for _, value in student.tokens}:
                index[value].append(student)
        return dict(index)

    def _index_names(self) -> dict[tuple[str, ...], list[Student]]:
        index = collections.defaultdict(list)
        for student in self.students:
            if key := name_words(student.person.name):
                index[key].append(student)
        return dict(index)


def _tokens(people: list[Person], slug: str, source: str) -> list[set[Token]]:
    """Each person's. A kind with a slash holds within one assignment only."""
    key, plain = f"{source}/{slug}", IdKind.PLAIN
    names = {kind: f"{kind.value}/{slug}" if kind is IdKind.MOODLE else kind.value for kind in IdKind}
    listed = []
    for person in people:
        tokens = {(key, person.student)}
        for kind, value in person.ids.items():
            tokens.add((names[kind], value if kind is plain else value.casefold()))
        listed.append(tokens)
    return listed


def _repeated(listed: list[set[Token]]) -> set[Token]:
    counts = collections.Counter(itertools.chain.from_iterable(listed))
    return {token for token, count in counts.items() if count > 1}
