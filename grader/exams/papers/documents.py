"""The files of one paper."""

from collections.abc import Iterator, Sequence

from grader.exams.answers.keys import key_sheet, right_entry
from grader.exams.answers.sheet import write_sheet
from grader.exams.papers.form import paper_page
from grader.exams.papers.printing import can_print, pdfs
from grader.intake.answer_sheets import SHEET
from grader.questions.face import face_of
from grader.questions.records import Paper
from grader.reports.exam_page import exam_templates

Files = dict[str, bytes]


class Documents:
    def __init__(self, course_title: str, title: str) -> None:
        self._titles = course_title, title
        self._solutions = exam_templates(course_title, title).get_template("solutions.html")

    def to_sit(self, papers: Sequence[Paper]) -> Iterator[Files]:
        faces = [face_of(paper, *self._titles) for paper in papers]
        printed = pdfs(faces) if can_print() else None
        for face in faces:
            files = {"paper.html": paper_page(face).encode(), SHEET: write_sheet(face).encode()}
            yield files | ({"paper.pdf": next(printed)} if printed else {})

    def key(self, paper: Paper) -> Files:
        return {SHEET: key_sheet(paper, *self._titles).encode()} | self.solutions(paper, for_staff=True)

    def solutions(self, paper: Paper, *, for_staff: bool) -> Files:
        keys = {label: part.key for label, _, part in paper.labelled()}
        page = self._solutions.render(
            face=face_of(paper, *self._titles), paper=paper, keys=keys, right_entry=right_entry, for_staff=for_staff
        )
        return {"solutions.html": page.encode()}
