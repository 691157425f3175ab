"""Which row of a file is about which person. In doubt, nobody is joined."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.intake.people import IdKind, Person
from grader.text import one_line

_GIVEN_BY_LMS = (IdKind.CANVAS, IdKind.MOODLE, IdKind.BRIGHTSPACE)  # These never change, as an address may.
_Pair = tuple[IdKind, IdKind]  # A kind of the people's ids, and the kind of the rows' ids that it is compared with.
_Name = tuple[str, ...]
_BOTH_PLAIN = (IdKind.PLAIN, IdKind.PLAIN)


class Matching(NamedTuple):
    row_of: dict[int, int]  # One to one, by position.
    doubts: dict[int, str]  # People who were not joined although a row might be theirs, and why.
    by_name: set[int]  # People joined on nothing but their name.


class _Column:
    """The ids of one kind on one side."""

    def __init__(self, people: Sequence[Person], kind: IdKind) -> None:
        self.values = {at: _folded(person.ids[kind]) for at, person in enumerate(people) if person.ids.get(kind)}
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._padded: dict[str, list[int]] = defaultdict(list)
        for at, value in self.values.items():
            self._exact[value].append(at)
            if value.isdecimal():
                self._padded[value.lstrip("0")].append(at)

    def find(self, value: str, asker: "_Column") -> set[int]:
        if value in self._exact or not value.isdecimal():
            return set(self._exact.get(value, ()))
        # A spreadsheet may have dropped the leading zeros on either side.
        bare = value.lstrip("0")
        if len(asker._padded[bare]) > 1:
            return set()
        return set((self._padded if value == bare else self._exact).get(bare, ()))


def match(people: Sequence[Person], rows: Sequence[Person]) -> Matching:
    ours, theirs = ({kind: _Column(side, kind) for kind in IdKind} for side in (people, rows))
    pairs = _pairs(ours, theirs)
    matching = Matching({}, {}, set())
    namesakes = Counter(name_words(person.name) for person in people)
    blind = max(namesakes.values(), default=0) > max(1, len(people) / 2)  # Everyone is called "Participant".
    for at, person in enumerate(people):
        usable = [(a, b) for a, b in pairs if at in ours[a].values and theirs[b].values] or [_BOTH_PLAIN]
        hits = [theirs[b].find(ours[a].values[at], ours[a]) for a, b in usable if at in ours[a].values]
        hits = sorted(filter(None, hits), key=len)
        if not hits:
            continue
        found = hits[0].intersection(*hits[1:]) if hits[1:] else hits[0]
        if len(found) != 1:
            matching.doubts[at] = f"The ids of {label(person)} fit more than one row."
        elif kind := _differing(person, row := rows[min(found)]):
            matching.doubts[at] = f"{label(person)} looks like {label(row)}, but their {kind.name.title()} ids differ."
        elif hits[1:] or blind or not _is_moodle_group(person, row):
            matching.row_of[at] = min(found)
    _join_by_name(people, rows, [*pairs, _BOTH_PLAIN], namesakes, matching)
    claims = Counter(matching.row_of.values())
    for at, row_at in list(matching.row_of.items()):
        if claims[row_at] > 1:
            matching.doubts[at] = f"{label(people[at])} is not the only one who fits the row of {label(rows[row_at])}."
            matching.by_name.discard(at)
            del matching.row_of[at]
    return matching


def label(person: Person) -> str:
    """A person, for a message."""
    named = person.name and person.name != person.student
    return one_line(f"{person.name} ({person.student})" if named else person.student)


def _pairs(ours: dict[IdKind, _Column], theirs: dict[IdKind, _Column]) -> list[_Pair]:
    def fit(pair: _Pair) -> int:
        asker, column = ours[pair[0]], theirs[pair[1]]
        hits = [value for value in asker.values.values() if column.find(value, asker)]
        # Two lists of numbers of different kinds overlap here and there by chance.
        few = 2 * len(hits) <= min(len(asker.values), len(column.values))
        return 0 if few and pair[0] is not pair[1] and all(map(str.isdecimal, hits)) else len(hits)

    def best(choices: list[_Pair]) -> set[_Pair]:
        """Columns that fit equally well are all compared, so that a disagreement becomes a doubt."""
        fits = {pair: fit(pair) for pair in choices}
        return {pair for pair in choices if fits[pair] == max(fits.values()) > 0}

    for_our_plain = best([(IdKind.PLAIN, kind) for kind in IdKind])
    for_their_plain = best([(kind, IdKind.PLAIN) for kind in IdKind])
    pairs = {(kind, kind) for kind in IdKind} | for_our_plain | for_their_plain
    return list(pairs if _BOTH_PLAIN in for_our_plain & for_their_plain else pairs - {_BOTH_PLAIN})


def _differing(person: Person, row: Person) -> IdKind | None:
    shared = (kind for kind in _GIVEN_BY_LMS if person.ids.get(kind) and row.ids.get(kind))
    return next((kind for kind in shared if _folded(person.ids[kind]) != _folded(row.ids[kind])), None)


def _is_moodle_group(person: Person, row: Person) -> bool:
    """A download gives a group's id where it would give a participant's, and the two series overlap."""
    named = IdKind.MOODLE in person.ids and IdKind.MOODLE in row.ids and bool(person.name and row.name)
    return named and set(name_words(person.name)).isdisjoint(name_words(row.name))


def _join_by_name(
    people: Sequence[Person], rows: Sequence[Person], pairs: list[_Pair], namesakes: Counter[_Name], matching: Matching
) -> None:
    """For those who have no id that could be compared with the row's."""
    left = [at for at, person in enumerate(people) if person.name and at not in matching.row_of]
    if not left:
        return
    named: dict[_Name, list[int]] = defaultdict(list)
    for row_at, row in enumerate(rows):
        if row.name:
            # Some Brightspace sites put the username before the name.
            prefixes = {row.ids.get(kind, "") for kind in (IdKind.LOGIN, IdKind.NUMBER, IdKind.PLAIN)}
            for name in {name_words(f"{prefix} {row.name}") for prefix in {"", *prefixes}}:
                named[name].append(row_at)
    kinds = {name: {frozenset(rows[row_at].ids) for row_at in found} for name, found in named.items()}
    taken = set(matching.row_of.values())
    for at in left:
        person, name = people[at], name_words(people[at].name)
        comparable = {b for a, b in pairs if person.ids.get(a)}
        if at in matching.doubts or all(comparable & held for held in kinds.get(name, ())):
            continue
        row_at, *others = named[name][:2]
        if others or namesakes[name] > 1 or row_at in taken:
            matching.doubts[at] = f"{label(person)} shares a name with someone else, and no id tells them apart."
        else:
            matching.row_of[at] = row_at
            if name == name_words(rows[row_at].name):
                matching.by_name.add(at)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def name_words(name: str) -> _Name:
    """The same for "Quill, Ada" and "Ada Quill"."""
    return tuple(sorted(re.findall(r"[^\s,._]+", _folded(name))))
