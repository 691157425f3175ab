"""The handout as one page."""

from grader.reports.markdown import render
from grader.reports.pages import templates


def render_handout(course: str, assignment: str, version: str, documents: list[str]) -> str:
    sections = list(map(render, documents))
    return templates(course, assignment).get_template("handout.html").render(sections=sections, version=version)
