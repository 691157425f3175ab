"""A small exam, and its commands."""

import json
import textwrap

import yaml
from support import write_files
from term import Term, rows_of

from grader.sheets import csv_bytes

IMPORTS = "import numpy as np\nfrom grader.questions import *\n"
RECTANGLE = {
    "maths/rectangle.md": """
        # A rectangle
        It is {{ width }} by {{ height }}.
        ## area (2)
        Its area?
        ## third (2)
        A third of its area?
        ## large (1)
        Is its area over 30?
        ## Solution
        Multiply to get {{ area }}.
    """,
    "maths/rectangle.py": """
        def draw(rng):
            return {"width": rng.integers(21, 99) / 10, "height": rng.integers(21, 99) / 10}
        def solve(width, height):
            area = width * height
            return {
                "area": Number(area, places=2, mistakes=[Mistake("perimeter", 2 * (width + height), "Not the edge.")]),
                "third": Number(area / 3, follows=follow("area / 3")),
                "large": Choice(["no", "yes"], "yes" if area > 30 else "no", follows=follow("area > 30")),
            }
    """,
}
WORDS = {
    "words/primes.md": """
        # Primes
        Consider {{ numbers }}.
        ## which (2)
        Which are prime?
        ## name (1)
        What are the others called?
        ## Solution
        Try to divide them.
    """,
    "words/primes.py": """
        def draw(rng):
            return {"numbers": [*rng.permutation([2, 3, 5, 7, 11])[:2], *rng.permutation([4, 6, 8, 9])[:2]]}
        def solve(numbers):
            options = [f"the number {each}" for each in numbers]
            return {
                "which": Choices(options, options[:2], shuffle=True),
                "name": Text(["composite"], mistakes=[Mistake("even", "even", "Nine is odd.")]),
            }
    """,
}
ESSAY = {
    "prose/why.md": "# Why\nThink.\n## why (2)\nWhy?\n## Solution\nBecause it is so.",
    "prose/why.py": "def solve():\n    return {'why': Rubric({'Gives a cause': 1.5, 'Is brief': 0.5}, 'Because.')}",
}
CODE = {
    "coding/scale.md": "# Scaling\nMultiply by {{ k }}.\n## scale (2)\nWrite it.\n## Solution\n`{{ scale }}`",
    "coding/scale.py": """
        def draw(rng):
            return {"k": rng.integers(2, 99)}
        def solve(k):
            added = Mistake("added", lambda x: x + k, "Multiply.")
            source, arguments = f"def scale(x):\\n    return {k} * x", lambda rng: (rng.normal(size=3),)
            return {"scale": Code(source, arguments=arguments, expected=lambda x: x * k, mistakes=[added])}
    """,
}
SECTIONS = {"maths": 5, "words": 3, "prose": 2, "coding": 2}
ROSTER = "student,name\nada,Ada Quill\nbo,Bo Ng\ncy,Cy Marsh\n"


def write_questions(course, questions):
    files = {name: IMPORTS * name.endswith(".py") + textwrap.dedent(text) for name, text in questions.items()}
    write_files(course / "questions", files)


class Sitting(Term):
    @classmethod
    def of(cls, folder, *banks, settings="title: Small", roster=ROSTER, secret="0" * 64):
        sitting = cls(folder)
        topics = dict.fromkeys(name.partition("/")[0] for bank in banks for name in bank)
        sections = "".join(f"- {{title: {topic}, from: [{topic}], points: {SECTIONS[topic]}}}\n" for topic in topics)
        exam = f"title: Exam\nlimits: {{cpu_seconds: 0.3}}\nsections:\n{sections}"
        write_files(sitting.course, {"course.yaml": settings, "assignments/exam/assignment.yaml": exam})
        write_files(folder, {"roster.csv": roster, "course/.grader/secret": secret})
        for bank in banks:
            write_questions(sitting.course, bank)
        return sitting

    def release(self, *flags, out="papers"):
        return self.do("release", "exam", "--roster", self.folder / "roster.csv", "--out", self.folder / out, *flags)

    def key(self, student, out="papers", keys="keys"):
        """The right entries, as a sheet's would be."""
        return yaml.load((self.folder / out / keys / student / "answers.yaml").read_text(), yaml.BaseLoader)

    def hand_in(self, sheets, *flags, name="sheets"):
        files = {
            f"{who}/answers.yaml": each if isinstance(each, str) else yaml.safe_dump(each)
            for who, each in sheets.items()
        }
        return self.do("grade", "exam", write_files(self.folder / name, files), *flags)

    def result(self, student):
        return json.loads((self.out / "results" / f"{student}.json").read_bytes())

    def outcomes(self, student):
        return {check["label"]: check["outcome"] for check in self.result(student)["checks"]}

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text()

    @property
    def out(self):
        return self.course / "graded/exam"

    @property
    def rows(self):
        return {row["student"]: row for row in rows_of(self.out / "grades.csv")}

    def grades(self):
        return {student: score for student, score in self.scores("exam").items() if score}

    def marking_rows(self, *flags):
        (path := self.folder / "marking.csv").unlink(missing_ok=True)
        self.do("marksheet", "exam", "--out", path, *flags)
        return rows_of(path)

    def filled(self, rows):
        (path := self.folder / "filled.csv").write_bytes(csv_bytes([rows[0], *(row.values() for row in rows)]))
        return "mark", "exam", "--from", path
