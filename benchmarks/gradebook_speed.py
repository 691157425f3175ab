"""Time an instructor's week on a synthetic Canvas class: each command, and the class page in a browser."""

import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import msgspec
from class_speed import HERE, write_class
from playwright.sync_api import sync_playwright
from timing import time_command

from grader.course.course import Course
from grader.gradebook.store import open_gradebook, pack_sources

ASSIGNMENTS = 14
SETTINGS = """title: Benchmark
timezone: America/Toronto
late: {percent_per_day: 10, slip_days: 2}
due:
"""
EXTRA_CHECK = "\n\ndef test_added(student):\n    assert student is not None\n"


def write_inputs(folder: Path, size: int) -> str:
    """A course, a download in which every tenth is late, a gradebook export, times and marks. Returns the slug."""
    shutil.copytree(HERE / "course", folder, ignore=shutil.ignore_patterns(".grader"), dirs_exist_ok=True)
    course = Course.find(folder)
    assignment = next(a for a in map(course.assignment, course.slugs) if "torch" not in a.settings.packages)
    (folder / "course.yaml").write_text(f"{SETTINGS}  {assignment.slug}: 2024-03-09\n")
    write_class(assignment, folder / "class", size)
    ids = range(100_000, 100_000 + size)
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for id, student in zip(ids, sorted((folder / "class").iterdir()), strict=True):
            for file in student.iterdir():
                archive.write(file, f"family{id}given{'_LATE' * (id % 10 == 0)}_{id}_{9 * id}_{file.name}")
    tables = {
        "canvas.csv": [
            f"Student,ID,SIS Login ID,Section,{assignment.slug} (1)",
            *(f'"Family{id}, Given",{id},u{id},A,' for id in ids),
        ],
        "times.csv": ["student,submitted", *(f"{id},2024-03-12 10:00" for id in ids[::10])],
        "marks.csv": ["student,item,points", *(f"{id},style,1" for id in ids)],
    }
    for name, rows in tables.items():
        (folder / name).write_text("\n".join(rows))
    return assignment.slug


def change_a_check(folder: Path, slug: str) -> None:
    """Every score moves, so every student is listed."""
    with (folder / "assignments" / slug / "test_public.py").open("a") as checks:
        checks.write(EXTRA_CHECK)


def fill_term(folder: Path, slug: str) -> None:
    """Store the same class under the rest of a term's assignments, without grading it again."""
    with open_gradebook(Course.find(folder)) as book, book.transaction():
        arrivals, gradings, roster = book.arrivals(), book.gradings(slug), book.rosters()[slug]
        editions = book.editions(slug)
        for number in range(1, ASSIGNMENTS):
            other = f"earlier-{number:02}"
            for side in ("assignments", "solutions"):
                shutil.copytree(folder / side / slug, folder / side / other)
            with (folder / "course.yaml").open("a") as settings:
                settings.write(f"  {other}: 2024-03-09\n")
            book.add_roster(other, roster)
            edition = book.add_edition(other, editions[max(editions)])
            for arrival in arrivals:
                grading = gradings[student := arrival.person.student]
                copy = msgspec.structs.replace(grading, edition=edition)
                book.add_arrival(msgspec.structs.replace(arrival, slug=other))
                book.add_grading(other, student, copy, book.result(grading), pack_sources({}))


def time_commands(folder: Path, slug: str) -> Iterator[tuple[str, str]]:
    def timed(arguments: str) -> str:
        seconds, megabytes = time_command(folder, *arguments.split())
        return f"{seconds:.2f} s, {megabytes} MB"

    grade = f"grade {slug} download.zip --roster canvas.csv --times times.csv"
    yield "`--help`", timed("--help")
    yield "`grade`, from cold", timed(grade)
    yield "`grade`, nothing changed", timed(grade)
    yield "the gradebook's size", f"{Course.find(folder).gradebook_path.stat().st_size / 1e6:.1f} MB"
    change_a_check(folder, slug)
    yield "`grade`, after a changed check", timed(grade)
    yield "`report`", timed(f"report {slug}")
    yield "`export`, with the feedback zip", timed(f"export {slug} --into canvas.csv")
    yield "`mark`", timed(f"mark {slug} u100001 --points 1 --reason benchmark")
    yield "`mark --from`, a row each", timed(f"mark {slug} --from marks.csv --reason benchmark")
    yield "`extend`", timed(f"extend {slug} u100000 --days 1 --reason benchmark")
    yield "`show`", timed(f"show {slug} u100000")
    yield "`term`", timed("term --out term.csv")
    yield "`sources`", timed(f"sources {slug} --out sources")
    yield "`backup`", timed("backup backup.zip")
    # Apart, since a command's peak memory counts that of the process that started it.
    with ProcessPoolExecutor(1) as apart:
        apart.submit(fill_term, folder, slug).result()
    late_in_term = f"with {ASSIGNMENTS} assignments stored"
    yield f"`grade`, nothing changed, {late_in_term}", timed(grade)
    yield f"`extend`, {late_in_term}", timed(f"extend {slug} u100010 --days 1 --reason benchmark")
    yield f"`term`, {late_in_term}", timed("term --out whole-term.csv")


def time_page(index: Path) -> Iterator[tuple[str, str]]:
    """The peer is the same page as a plain table, with every row laid out and no script."""
    plain = index.with_name("plain.html")
    plain.write_text(index.read_text().replace('" hidden><td>', '"><td>').partition("<script>")[0])
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((index.parent / "feedback/100000.html").as_uri())  # Starts the renderer, untimed.
        actions: dict[str, Callable[[], object]] = {
            "class page: open as a plain table": lambda: page.goto(plain.as_uri()),
            "class page: open": lambda: page.goto(index.as_uri()),
            "class page: sort": lambda: page.evaluate("document.querySelectorAll('#class th button')[1].click()"),
            "class page: search": lambda: page.fill("#search", "family10001"),
        }
        for name, action in actions.items():
            started = time.perf_counter()
            action()
            page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
            yield name, f"{time.perf_counter() - started:.2f} s"


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    columns = {}
    for size in sizes or (1000, 10_000):
        with tempfile.TemporaryDirectory() as name:
            slug = write_inputs(Path(name), size)
            columns[size] = dict(time_commands(Path(name), slug))
            columns[size] |= dict(time_page(Path(name, "graded", slug, "index.html")))
    click.echo(f"| Students | {' | '.join(f'{size:,}' for size in columns)} |\n|---{'|---' * len(columns)}|")
    for row in columns[size]:
        click.echo(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


if __name__ == "__main__":
    main()
