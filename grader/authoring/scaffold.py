"""New courses and assignments, copied from the starter."""

import re
import shutil
from pathlib import Path

import grader
from grader.course.assignment import Assignment
from grader.errors import UserError

STARTER_SLUG = "ridge"
_STARTER = Path(grader.__file__).parent / "templates" / "starter"
_SETTINGS = """title: My course
# timezone: America/Toronto
# due:
#   ridge: 2027-01-22 23:59
# late: {grace_minutes: 15, percent_per_day: 10, max_days: 5, slip_days: 3}
"""


def create_course(root: Path) -> None:
    if (root / "course.yaml").exists():
        raise UserError(f"{root} is a course already. Add to it with `grader new SLUG`.")
    create_assignment(root, STARTER_SLUG)
    (root / "course.yaml").write_text(_SETTINGS, encoding="utf-8")
    with (root / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n.grader/\n__pycache__/\n" if ignored.tell() else ".grader/\n__pycache__/\n")


def create_assignment(root: Path, slug: str) -> None:
    public = root / "assignments" / slug
    _copy(slug, {"public": public, "private": root / "solutions" / slug})
    for module, stub in Assignment.load(root, slug).stubs.items():
        (public / module).write_text(stub, encoding="utf-8")


def create_exam(root: Path, slug: str) -> None:
    examples = root / "questions" / "examples"
    _copy(slug, {"exam": root / "assignments" / slug} | ({} if examples.exists() else {"question": examples}))


def create_project(root: Path, slug: str) -> None:
    _copy(slug, {"project": root / "assignments" / slug})


def _copy(slug: str, targets: dict[str, Path]) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,63}", slug):
        raise UserError(f"`{slug}` cannot name an assignment. Use letters, digits and hyphens, as in 02-classifiers.")
    for target in targets.values():
        if target.exists():
            raise UserError(f"{target} exists already.")
    for source, target in targets.items():
        shutil.copytree(
            _STARTER / source, target, ignore=shutil.ignore_patterns("__pycache__"), copy_function=shutil.copyfile
        )
