"""Time each of the bundled assignments: a synthetic class with some endless loops, its release and its verify."""

import ast
import random
import tempfile
from pathlib import Path

import click
from timing import linked_course, time_command

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.markers import BEGIN
from grader.course.mistakes import load_mistakes, with_mistake

ROOT = Path(__file__).resolve().parents[1]
LOOPING, MISTAKEN = 0.03, 1 / 3


def with_a_loop(sources: dict[str, str], draws: random.Random) -> dict[str, str]:
    """In any one function that students write."""
    places = [
        (name, at)
        for name, source in sources.items()
        for at, line in enumerate(source.split("\n"))
        if line.startswith(" ") and line.strip() == BEGIN
    ]
    name, at = draws.choice(places)
    lines = sources[name].split("\n")
    lines[at] = lines[at].replace(BEGIN, "while True: pass")
    ast.parse(source := "\n".join(lines))
    return sources | {name: source}


def write_class(assignment: Assignment, folder: Path, size: int) -> None:
    """The right ones are the reference and each alternative in turn, plain loops among them."""
    draws, mistakes, reference = random.Random(0), load_mistakes(assignment), assignment.reference_sources
    right = [reference, *(alternative.sources for alternative in assignment.alternatives.values())]
    looping, mistaken = round(LOOPING * size), round(MISTAKEN * size)
    kinds = [with_a_loop(reference, draws) for _ in range(looping)]
    kinds += [with_mistake(reference, draws.choice(mistakes)) for _ in range(mistaken)]
    kinds += [right[at % len(right)] for at in range(size - len(kinds))]
    draws.shuffle(kinds)
    for number, sources in enumerate(kinds):
        (folder / f"s{number:05}").mkdir(parents=True)
        for name, source in sources.items():
            (folder / f"s{number:05}" / name).write_text(f"{source}\nSTUDENT = {number}\n")


@click.command()
@click.argument("slugs", nargs=-1)
@click.option("--size", default=300, show_default=True, help="Submissions in the class.")
@click.option("--authoring/--no-authoring", default=True, help="Also time `release` and `verify`.")
def main(slugs: tuple[str, ...], size: int, authoring: bool) -> None:
    click.echo(f"| Assignment | `grade`, {size} | Largest process | `release` | `verify` |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        course = Course.find(linked_course(Path(name), ROOT))
        for assignment in (each for each in map(course.assignment, slugs or course.slugs) if not each.is_exam):
            slug = assignment.slug
            write_class(assignment, course.root / slug, size)
            seconds, megabytes = time_command(course.root, "grade", slug, slug)
            commands = [("release", slug, "--out", "handouts"), ("verify", slug)]
            others = [f"{time_command(course.root, *each).seconds:.1f} s" if authoring else "" for each in commands]
            click.echo(f"| `{slug}` | {seconds:.0f} s | {megabytes} MB | {' | '.join(others)} |")


if __name__ == "__main__":
    main()
