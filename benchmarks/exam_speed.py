"""Time an exam from release to feedback, beside pandoc and Typst run once for each paper."""

import csv
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import numpy as np
import pypandoc
import typst
from timing import linked_course, time_command

from grader.course.course import Course
from grader.exams.answers.synthetic import synthetic_sheet
from grader.gradebook.store import open_gradebook
from grader.questions.face import face_of
from grader.questions.records import Paper, unpack_paper
from grader.sheets import csv_bytes

ROOT = Path(__file__).resolve().parents[1]
COPIERS, SAMPLE = 10, 20


def write_sheets(papers: list[Paper], folder: Path) -> set[str]:
    """Returns those who copied every answer from another sheet."""
    rng, copiers = np.random.default_rng(0), set()
    for at, paper in enumerate(papers):
        source = papers[-1 - at] if at < COPIERS else paper
        sheet = synthetic_sheet(source, rng.uniform(0.3, 1), rng).replace(source.code, paper.code)
        assert paper.holder
        (folder / paper.holder.student).mkdir(parents=True)
        (folder / paper.holder.student / "answers.yaml").write_text(sheet)
        copiers |= {paper.holder.student} if source is not paper else set()
    return copiers


def print_plainly(paper: Paper) -> bool:
    """Only the text of a paper that is drawn already: no figures, boxes, form or key."""
    blocks = [
        text
        for question in face_of(paper).questions
        for text in [question.text, *(f"{blank.label} {blank.prompt}" for blank in question.blanks)]
    ]
    markdown = "\n".join(line for line in "\n\n".join(blocks).split("\n") if not line.startswith("!["))
    command = [pypandoc.get_pandoc_path(), "--from=commonmark_x", "--to=typst"]
    source = subprocess.run(command, input=markdown.encode(), capture_output=True, check=True).stdout
    try:
        return bool(typst.compile(source))
    except typst.TypstError:  # Some of pandoc's names for symbols are out of date.
        return False


def time_peer(papers: list[Paper]) -> float:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        printable = [paper for paper, done in zip(papers, pool.map(print_plainly, papers), strict=True) if done][
            :SAMPLE
        ]
        started = time.perf_counter()
        list(pool.map(print_plainly, printable))
    return (time.perf_counter() - started) / len(printable)


def fill_in(path: Path) -> None:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [
            {key: cell or "0" * key.startswith("mark ") for key, cell in row.items()} for row in csv.DictReader(file)
        ]
    path.write_bytes(csv_bytes([rows[0], *(row.values() for row in rows)]))


def measure(slug: str, size: int, folder: Path) -> dict[str, str]:
    figures = {}

    def run(name: str, arguments: str) -> None:
        seconds, megabytes = time_command(folder, *arguments.split())
        figures[name] = f"{seconds:.1f} s, {megabytes} MB"

    (folder / "roster.csv").write_text("student,name\n" + "".join(f"s{at:05},Student {at}\n" for at in range(size)))
    run("`release`, with PDFs", f"release {slug} --roster roster.csv --out papers")
    with open_gradebook(Course.find(folder)) as book:
        papers = [unpack_paper(book.paper(issue.number)) for issue in book.issues(slug).values()]
    figures["pandoc and Typst alone, for each paper in turn"] = f"{time_peer(papers[: 3 * SAMPLE]) * size:.1f} s"
    copiers = write_sheets(papers, folder / "sheets")
    run("`grade`, with feedback pages", f"grade {slug} sheets")
    run("`marksheet`", f"marksheet {slug} --out marks.csv")
    fill_in(folder / "marks.csv")
    run("`mark --from`", f"mark {slug} --from marks.csv")
    run("`report --reveal`", f"report {slug} --reveal")
    run("`verify`", f"verify {slug}")
    with (folder / "graded" / slug / "grades.csv").open() as file:
        flagged = {row["student"] for row in csv.DictReader(file) if "right on the paper" in row["attention"]}
    figures["copiers pointed out"] = f"{len(flagged & copiers)} of {len(copiers)}"
    figures["others pointed out"] = f"{len(flagged - copiers)} of {size - len(copiers)}"
    return figures


@click.command()
@click.argument("slugs", nargs=-1)
@click.option("--size", default=500, show_default=True, help="Students in the class.")
def main(slugs: tuple[str, ...], size: int) -> None:
    columns = {}
    for slug in slugs or ("midterm", "final"):
        with tempfile.TemporaryDirectory() as name:
            columns[slug] = measure(slug, size, linked_course(Path(name), ROOT))
    click.echo(f"| {size} students | {' | '.join(f'`{slug}`' for slug in columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in next(iter(columns.values())):
        click.echo(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


if __name__ == "__main__":
    main()
