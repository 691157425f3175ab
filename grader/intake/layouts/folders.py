"""A folder or a zip for each student, named by the student's id."""

import collections
import contextlib
import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UserError
from grader.intake.draft import Held
from grader.intake.entries import UNREADABLE, is_junk
from grader.intake.items import Item
from grader.intake.layouts.parcel import Parcel, Sorted, listing
from grader.intake.names import is_notebook, original_name
from grader.intake.people import Envelope, IdKind, Lms, Person
from grader.intake.submission import Attempt
from grader.intake.unpacking import MAX_FILES, Unpacked, is_zip

_PROJECT_FILE = re.compile(r"\.(pdf|docx?|odt|pptx?|md|tex|html|py|ipynb)$", re.I)


class Folders:
    def __init__(self, path: Path, modules: list[str]) -> None:
        self._path, self._modules = path, modules
        self._module_names = {module.casefold() for module in modules}

    def _without_junk(self, items: list[Item]) -> list[Item]:
        """A folder with work in it is a student, whatever its name."""
        return [item for item in items if not is_junk(item.name) or (not item.file and self.holds_module(item))]

    def sort(self, items: list[Item]) -> Sorted:
        result, items = Sorted(), self._without_junk(items)
        if wrapped := self._wrapped(items):
            wrapper, items = wrapped
            result.remarks.append(f"Taking the folders inside {wrapper} as the students.")
        self._refuse_other_things(items)
        by_student = collections.defaultdict(list)
        for item in items:
            by_student[item.name[:-4] if _is_zip(item) else item.name].append(item)  # A zip may lie beside its folder.
        result.parcels = [parcel(student, found, Lms.FOLDERS) for student, found in by_student.items()]
        return result

    def is_module(self, name: str) -> bool:
        if not self._modules:
            return bool(_PROJECT_FILE.search(name))
        return original_name(name).casefold() in self._module_names

    def is_work(self, name: str) -> bool:
        return self.is_module(name) or is_notebook(name)

    def holds_module(self, item: Item) -> bool:
        return any(map(self.is_module, _names_in(item)))

    def holds_work(self, item: Item) -> bool:
        return any(map(self.is_work, _names_in(item)))

    def _wrapped(self, items: list[Item]) -> tuple[str, list[Item]] | None:
        """Zipping a folder puts that folder on top of the students, and unzipping may add another."""
        names: list[str] = []
        while len(items) == 1 and not items[0].file and items[0].inside and len(names) < 5:
            names.append(items[0].name)
            items = self._without_junk(items[0].inside())
            if any(self.is_module(item.name) for item in items):
                return None
            enough = 1 if names == [self._path.stem] and not self._path.is_dir() else 2
            in_notebooks = (any(map(is_notebook, _names_in(item))) for item in items)
            if _at_least(enough, map(self.holds_module, items)) or _at_least(enough, in_notebooks):
                if len(items) == 1 and (deeper := self._wrapped(items)):
                    return f"{names[0]}/{deeper[0]}", deeper[1]
                return "/".join(names), items
        return None

    def _refuse_other_things(self, items: list[Item]) -> None:
        path = self._path
        folders, zips = [item for item in items if not item.file], list(filter(_is_zip, items))
        loose = [item.name for item in items if item.file and self.is_module(item.name)]
        if loose and not any(map(self.holds_module, folders)) and not _at_least(2, map(self.holds_module, zips)):
            raise UserError(f"{path} looks like one student's work, as it holds {loose[0]}. Give a folder per student.")
        if not folders and not zips:
            raise UserError(
                f"{path} has no student folders, and is not a download from a known LMS. "
                f"Each student needs a folder or a zip, with {next(iter(self._modules), 'their work')} in it."
            )
        for name, count in collections.Counter(item.name for item in items).items():
            if count > 1:
                raise UserError(f"{path} has {count} entries named {name!r}. Rename or remove all but one.")


def parcel(student: str, items: list[Item], lms: Lms) -> Parcel:
    envelope = Envelope(lms, Person(student, ids={IdKind.PLAIN: student}))
    if student == "..":
        return Parcel(envelope, held="This path leaves the download.")
    if any(item.file and not _is_zip(item) for item in items):
        return Parcel(envelope, held="This is a file or a link, where a student's folder was expected.")
    if len(items) == 1 and not items[0].file:
        return Parcel(envelope, [Attempt(items[0].contents)])
    return Parcel(envelope, [Attempt(listing((item, "") for item in items))])


def _is_zip(item: Item) -> bool:
    return bool(item.file and item.file.open and is_zip(item.name) and item.name[:-4])


def _names_in(item: Item) -> list[str]:
    if item.file and not _is_zip(item):
        return []
    with contextlib.suppress(Held, *UNREADABLE), Unpacked() as unpacked:
        files = [item.file] if item.file else list(itertools.islice(item.contents(), MAX_FILES))
        unpacked.add(lambda: [entry for entry in files if is_zip(entry.name) and ".." not in entry.parts])
        return [entry.name for entry in files + unpacked.entries]
    return []


def _at_least(count: int, facts: Iterable[bool]) -> bool:
    return len(list(itertools.islice(filter(None, facts), count))) == count
