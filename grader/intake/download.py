"""Finding the students in what staff point the grader at."""

import functools
import itertools
from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType

from grader.errors import UserError
from grader.intake.answer_sheets import SHEET, gather_project, gather_sheet
from grader.intake.entries import UNREADABLE, is_junk, walk_folder
from grader.intake.items import Item, in_folder, in_zip
from grader.intake.layouts import blackboard, brightspace, canvas, folders, gradescope, moodle
from grader.intake.layouts.parcel import Parcel, Sorted, some
from grader.intake.people import Envelope, Lms
from grader.intake.submission import Attempt, Submission, gather, held
from grader.intake.unpacking import is_zip

# Canvas comes last and so loses a tie, since its pattern can occur within the others.
_BY_NAME: dict[Lms, ModuleType] = {
    Lms.MOODLE: moodle,
    Lms.BRIGHTSPACE: brightspace,
    Lms.BLACKBOARD: blackboard,
    Lms.CANVAS: canvas,
}
_MAX_WRAPPERS = 5
_MAX_NAME_LENGTH = 1000


class Download:
    """`known_ids` are a roster's, and `functions` gives the module of each function and class that is graded.

    In place of modules, an exam has its answer sheet, and a project nothing.
    """

    def __init__(
        self, path: Path, modules: list[str], known_ids: Collection[str] = (), functions: Mapping[str, str] = {}
    ) -> None:
        self._modules, self._functions, self._known_ids = modules, functions, frozenset(known_ids)
        self._folders = folders.Folders(path, modules)
        try:
            items = in_folder(str(path)) if path.is_dir() else in_zip(str(path))
            self.lms, found = self._from_lms(items) or (Lms.FOLDERS, self._folders.sort(items))
        except UNREADABLE:
            raise UserError(f"{path} is neither a readable folder nor a readable zip file.") from None
        self.remarks = found.remarks  # For staff, about the download as a whole.
        self._parcels: dict[str, Parcel] = {}
        for parcel in found.parcels + self._added_by_staff(found.unused):
            student = parcel.envelope.sender.student
            if self._parcels.setdefault(student, parcel) is not parcel:
                raise UserError(f"{path} has two submissions under the id {student!r}. Remove one.")
        self.students = sorted(self._parcels, key=lambda name: (name.casefold(), name))

    def envelope(self, student: str) -> Envelope:
        return self._parcels[student].envelope

    def submission(self, student: str) -> Submission:
        parcel = self._parcels[student]
        if parcel.held:
            return held(student, parcel.attempts, parcel.held)
        if self._modules in ([SHEET], []):
            return (gather_sheet if self._modules else gather_project)(student, parcel.attempts, parcel.doubts)
        return gather(student, parcel.attempts, self._modules, self._functions, parcel.doubts)

    def _from_lms(self, items: list[Item]) -> tuple[Lms, Sorted] | None:
        """Look at this level, and then through each folder or zip that is alone on its level."""
        outside: list[Item] = []
        for _ in range(_MAX_WRAPPERS + 1):
            if recognised := self._recognise(items):
                recognised[1].unused += outside
                return recognised
            items = [item for item in items if not is_junk(item.name)]
            ways_in = [item for item in items if item.inside]
            if len(ways_in) != 1 or not ways_in[0].inside:
                return None
            outside += [item for item in items if not item.inside]
            try:
                items = ways_in[0].inside()
            except UNREADABLE:
                return None
        return None

    def _recognise(self, items: list[Item]) -> tuple[Lms, Sorted] | None:
        items = [item for item in items if not item.name.startswith("._")]  # These repeat the name of a real file.
        for metadata in (item for item in items if item.name == gradescope.METADATA):
            return Lms.GRADESCOPE, gradescope.sort(metadata, [item for item in items if item is not metadata])
        fitting = {
            lms: [len(item.name) <= _MAX_NAME_LENGTH and layout.fits(item) for item in items]
            for lms, layout in _BY_NAME.items()
        }
        votes = {lms: sum(fits) for lms, fits in fitting.items()}
        # Canvas packs no folders, and a student's folder may well be called ada_2031_7_final.
        votes[Lms.CANVAS] = sum(bool(item.file) for item in itertools.compress(items, fitting[Lms.CANVAS]))
        lms = max(votes, key=votes.__getitem__)
        others = [item for item, fits in zip(items, fitting[lms], strict=True) if not fits]
        could_be_students = [item for item in others if not is_junk(item.name) and (not item.file or is_zip(item.name))]
        if votes[lms] < max(1, len(could_be_students)):
            return None
        loose_work = sum(self._folders.is_work(item.name) for item in others)
        if lms is Lms.CANVAS and loose_work and loose_work >= sum(map(_could_be_work, items)) - loose_work:
            return None  # This is one student's folder, with data files whose names hold numbers.
        found: Sorted = _BY_NAME[lms].sort(list(itertools.compress(items, fitting[lms])), self._known_ids)
        found.unused += [item for item in others if (lms, item.name) != (Lms.BRIGHTSPACE, brightspace.INDEX)]
        return lms, found

    def _added_by_staff(self, unused: list[Item]) -> list[Parcel]:
        """Work that came by e-mail can be put into a download as a folder. Whatever else fits nobody is named."""
        added, ignored = list[Item](), list[Item]()
        for item in unused:
            if not is_junk(item.name):
                (added if not item.file and self._folders.holds_work(item) else ignored).append(item)
        if added:
            names = some([item.name for item in added])
            self.remarks.append(f"These folders are not named as {self.lms.value} would, and are graded too: {names}.")
        if ignored:
            names = some([item.name for item in ignored])
            self.remarks.append(
                f"These belong to no student of the {self.lms.value} download, and are not graded: {names}."
            )
        return [folders.parcel(item.name, [item], self.lms) for item in added]


def _could_be_work(item: Item) -> bool:
    return item.name.lower().endswith((".py", ".ipynb", ".zip"))


def gather_folder(path: Path, student: str, modules: list[str], functions: Mapping[str, str]) -> Submission:
    """One student's folder."""
    return gather(student, [Attempt(functools.partial(walk_folder, str(path)))], modules, functions)
