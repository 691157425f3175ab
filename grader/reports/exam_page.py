"""An exam's feedback page: the student's own paper, with their answers and marks."""

import jinja2

from grader.questions.face import face_of
from grader.questions.records import Paper
from grader.reports.markdown import render, with_figures
from grader.reports.pages import templates
from grader.reports.sections import sections_of
from grader.reports.view import StudentView


def exam_templates(course_title: str, title: str) -> jinja2.Environment:
    environment = templates(course_title, title)
    environment.filters["markdown"] = render
    return environment


class ExamPages:
    def __init__(self, course_title: str, title: str, parts: list[str]) -> None:
        self._parts = parts
        self._template = exam_templates(course_title, title).get_template("exam-feedback.html")

    def feedback(self, view: StudentView, paper: Paper | None) -> str:
        """The template never sees the paper itself, and sees its solutions only once they are revealed."""
        paper = paper if view.checks else None  # A sheet whose worker died has no marks to show on it.
        solutions = [(question.solution, question.figures) for question in paper.questions] if paper else []
        return self._template.render(
            view=view,
            sections=sections_of(view, self._parts),
            checks={check.label: check for check in view.checks},
            questions=face_of(paper).questions if paper else [],
            texts=[with_figures(question.html, question.figures) for question in paper.questions] if paper else [],
            solutions=solutions if view.revealed else [],
        )
