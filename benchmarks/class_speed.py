"""Time `grader grade` from cold beside its peers and the floor, on the same checks, submissions and cores."""

import compileall
import csv
import platform
import tempfile
from pathlib import Path
from statistics import median

import click
from peers.running import CORES, Graded, Peers
from synthetic_class import write_class
from timing import linked_course, time_command

import grader
from grader.course.course import Course

HERE = Path(__file__).resolve().parent
PEERS = {
    "gradescope-utils": Peers.gradescope,
    "pytest": Peers.pytest,
    "otter-grader": Peers.otter,
    "floor": Peers.floor,
}


def time_grader(slug: str, submissions: Path) -> tuple[Graded, int]:
    """From a cold gradebook. Also the peak memory of the largest process, in MB."""
    with tempfile.TemporaryDirectory() as name:
        course, out = linked_course(Path(name, "course"), HERE / "course"), Path(name, "out")
        timed = time_command(course, "grade", slug, submissions, "--out", out)
        with (out / "grades.csv").open() as table:
            scores = {row["student"]: float(row["score"]) for row in csv.DictReader(table)}
    return Graded(timed.seconds, scores), timed.megabytes


def time_round(ours: Graded, peers: Peers, chosen: list[str], students: list[Path], sample: int) -> dict[str, float]:
    """Seconds for the whole class, by tool. Every score must equal ours."""
    if len(ours.scores) != len(students):
        raise click.ClickException(f"grader scored {len(ours.scores)} of {len(students)} submissions.")
    seconds = {"ml-grader": ours.seconds}
    for name in chosen:
        timed_on = students if name == "floor" else students[:sample]
        theirs = PEERS[name](peers, timed_on)
        for student in timed_on:
            if (score := theirs.scores[student.name]) != (own := ours.scores[student.name]):
                raise click.ClickException(f"{name} gives {student.name} {score:g}, and grader gives {own:g}.")
        seconds[name] = theirs.start_up + theirs.seconds * len(students) / len(timed_on)
        if name == "floor":
            seconds["floor, start-up aside"] = theirs.seconds
    return seconds


def print_rows(title: str, size: int, rounds: list[dict[str, float]], megabytes: int) -> None:
    for name in rounds[0]:
        whole = median(seconds[name] for seconds in rounds)
        ratios = [seconds[name] / seconds["ml-grader"] for seconds in rounds]
        ratio = f"{median(ratios):.3g}x ({min(ratios):.3g} to {max(ratios):.3g})"
        first, ratio, memory = (title, "", f"{megabytes} MB") if name == "ml-grader" else ("", ratio, "")
        click.echo(f"| {first} | {name} | {whole:.2f} s | {whole / size * 1000:.1f} ms | {ratio} | {memory} |")


def read_peers(_context: click.Context, _option: click.Parameter, text: str) -> list[str]:
    names = [] if text == "none" else text.split(",")
    if not set(names) <= set(PEERS):
        raise click.BadParameter(f"Give `none`, or any of {','.join(PEERS)}.")
    return names


@click.command(context_settings={"show_default": True})
@click.argument("slugs", nargs=-1, type=click.Choice(Course.find(HERE / "course").slugs))
@click.option("--size", default=1000, type=click.IntRange(1), help="Submissions in the class.")
@click.option("--sample", default=24, type=click.IntRange(1), help="Submissions that a peer is timed on, in a round.")
@click.option("--rounds", default=3, type=click.IntRange(1))
@click.option("--peers", "chosen", default=",".join(PEERS), callback=read_peers, help="With commas, or `none`.")
@click.option("--unlike", is_flag=True, help="The worst case: no two submissions' results agree in their last digits.")
@click.option(
    "--otter-env",
    default=HERE / ".otter-env",
    envvar="OTTER_ENV",
    show_envvar=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Otter's virtual environment, made on first use.",
)
def main(
    slugs: tuple[str, ...], size: int, sample: int, rounds: int, chosen: list[str], unlike: bool, otter_env: Path
) -> None:
    """A peer's time for the class is scaled up from the sample. The floor is timed on the whole class."""
    course = Course.find(HERE / "course")
    for code in (Path(grader.__file__).parent, HERE / "peers", course.root):
        compileall.compile_dir(code, quiet=2)
    click.echo(
        f"{size} {'unlike ' * unlike}submissions, peers on {min(sample, size)}, {CORES} cores, "
        f"Python {platform.python_version()}, median of {rounds} rounds\n"
    )
    click.echo("| Checks | Tool | Whole class | Per submission | Against ours (range) | Largest process |")
    click.echo("|---|---|---|---|---|---|")
    for slug in slugs or course.slugs:
        assignment, timings, megabytes = course.assignment(slug), [], 0
        with tempfile.TemporaryDirectory() as scratch:
            submissions, peers = Path(scratch, "class"), Peers(assignment, Path(scratch), otter_env)
            write_class(assignment, submissions, size, unlike)
            students = sorted(submissions.iterdir())
            for name in chosen:
                PEERS[name](peers, students[:1])  # Warms the disk cache, untimed.
            for _ in range(rounds):
                ours, peak = time_grader(slug, submissions)
                timings.append(time_round(ours, peers, chosen, students, sample))
                megabytes = max(megabytes, peak)
        print_rows(assignment.settings.title, size, timings, megabytes)


if __name__ == "__main__":
    main()
