"""The autograder's zip: one assignment with its solutions and its key, the grader's code, and two scripts."""

import json
from collections.abc import Iterator
from pathlib import Path

import grader
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.gradescope.image import COURSE, KEY
from grader.gradescope.requirements import requirement_files
from grader.gradescope.results import encode, unfinished
from grader.intake.entries import walk_folder
from grader.local.contents import CONTENTS

_PACKAGE = Path(grader.__file__).parent
_TEMPLATES = _PACKAGE / "templates"
SCRIPTS = ("setup.sh", "run_autograder")
_SPARE_SECONDS = 45  # For the container to start, and for the grader to stop.
_WARNING = """\
This is the Gradescope autograder of {slug}. It holds the solutions and the hidden checks.
Upload it to Gradescope under Configure Autograder, and never give it to students.
"""


def archive_path(course: Course, slug: str, out: Path) -> Path:
    course.refuse_inside(out)
    place = out.resolve()
    if handout := next((folder for folder in [place, *place.parents] if (folder / CONTENTS).exists()), None):
        raise UserError(f"{handout} is a handout, and the autograder holds the solutions. Put it elsewhere.")
    return out / f"{slug}-STAFF-ONLY-autograder.zip"


def build_bundle(course: Course, assignment: Assignment, minutes: int) -> dict[str, bytes]:
    """`minutes` is the time limit that is set on Gradescope."""
    slug = assignment.slug
    key = course.key_for(slug)
    own, code = dict(_assignment_files(course, assignment)), dict(_grader_code())
    course.refuse_secret_in(own, "release")
    scripts = {name: (_TEMPLATES / "gradescope" / name).read_text("utf-8") for name in SCRIPTS}
    texts = {name: text.replace("@SECONDS@", str(60 * minutes - _SPARE_SECONDS)) for name, text in scripts.items()}
    used = {name: source for name, source in code.items() if not name.startswith("grader/cluster/")}  # No Dask.
    texts |= requirement_files(assignment.settings.packages, own, used)
    texts["STAFF-ONLY.txt"] = _WARNING.format(slug=slug)
    texts[KEY] = key.hex()
    texts[f"{COURSE}/course.yaml"] = f"title: {json.dumps(slug, ensure_ascii=False)}\n"
    return {
        **{name: text.encode() for name, text in texts.items()},
        **{f"{COURSE}/{name}": content for name, content in own.items()},
        **code,
        "fallback.json": encode(unfinished(None)),
    }


def _assignment_files(course: Course, assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for folder in (assignment.public_dir, assignment.solution_dir):
        for entry in walk_folder(str(folder)):
            if folder == assignment.solution_dir and entry.parts[0] == "alternatives":
                continue
            if entry.open is None:
                raise UserError(f"{folder / entry.path} is a link. Put a copy of the file there instead.")
            yield f"{folder.relative_to(course.root).as_posix()}/{entry.path}", entry.read()


def _grader_code() -> Iterator[tuple[str, bytes]]:
    """Student code can read this, so it must be without the templates, which hold the starter course's solution."""
    for path in _PACKAGE.rglob("*.py"):
        if _TEMPLATES not in path.parents:
            yield f"grader/{path.relative_to(_PACKAGE).as_posix()}", path.read_bytes()
