"""The course's questions: `questions/TOPIC/NAME.md`, each with its `NAME.py`."""

from typing import Any

from grader.course.course import Course
from grader.errors import UserError
from grader.questions.generator import Generator
from grader.questions.references import References
from grader.text import did_you_mean


class Bank:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._references: dict[str, dict[str, Any]] = {}
        self._generators: dict[str, Generator] = {}
        # A name that starts with an underscore is a helper module.
        files = [path for kind in ("md", "py") for path in course.questions_dir.glob(f"[!._]*/[!._]*.{kind}")]
        self.ids = sorted({f"{path.parent.name}/{path.stem}" for path in files if path.name != "README.md"})

    def __getitem__(self, id: str) -> Generator:
        if id not in self._generators:
            if id not in self.ids:
                raise UserError(f"There is no question `{id}`.{did_you_mean(id, self.ids)}")
            reference = References(self._course, id.partition("/")[0], self._references)
            self._generators[id] = Generator(id, self._course.questions_dir / f"{id}.md", reference)
        return self._generators[id]

    def named(self, name: str) -> list[str]:
        """The ids of a topic, or the one of a question."""
        if found := [id for id in self.ids if name.rstrip("/") in (id, id.partition("/")[0])]:
            return found
        known = {*self.ids, *(id.partition("/")[0] for id in self.ids)}
        raise UserError(f"{self._course.questions_dir} has no topic or question `{name}`.{did_you_mean(name, known)}")
