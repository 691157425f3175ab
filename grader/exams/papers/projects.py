"""An assignment that is marked by rubric alone. It is a paper of one question, the same for everyone."""

from grader.course.assignment import Assignment
from grader.grading.result import total
from grader.questions.records import Paper, Part, Question, RubricKey
from grader.text import number

_TITLE = "Rubric"


def project_paper(project: Assignment, version: str = "") -> Paper:
    """`version` is the digest of a submission, so that marks hold for that work only."""
    rubric = project.settings.rubric
    part = Part("work", "", total(list(rubric.values())), RubricKey(rubric, ""))
    return Paper(version, 1, None, "", [Question("project", project.settings.title, "", [part], "", section=_TITLE)])


def rubric_markdown(project: Assignment) -> str:
    rows = (
        f"| {text.replace('|', '&#124;')} | {number(points)} |\n" for text, points in project.settings.rubric.items()
    )
    return f"## {_TITLE}\n\n| Criterion | Points |\n|---|--:|\n{''.join(rows)}"
