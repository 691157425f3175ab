"""The `grader` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

from pathlib import Path
from typing import Any

import click

from grader.commands.allowances import extend, slip_days
from grader.commands.assign import assign
from grader.commands.backup import backup, restore
from grader.commands.demo import demo
from grader.commands.export import export, sources, term
from grader.commands.grade import grade, report
from grader.commands.marks import mark, marksheet, show, withdraw
from grader.commands.release import release
from grader.commands.scaffold import init, new
from grader.commands.stubs import stubs
from grader.commands.verify import verify
from grader.errors import GraderFault, UserError
from grader.text import printable


class Group(click.Group):
    """Ends with a message where a traceback would help nobody."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, GraderFault) as error:
            raise click.ClickException(printable(str(error), 10_000)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{where}{error.strerror or error}.")) from None


@click.group(cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--course",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The course's folder. The default is the nearest one upward that has a course.yaml.",
)
@click.version_option(package_name="ml-grader")
@click.pass_context
def main(context: click.Context, course: Path | None) -> None:
    """Grade machine-learning assignments."""
    context.obj = course


_AUTHORING = (demo, init, new, release, stubs, verify)
_GRADING = (backup, export, extend, grade, mark, marksheet, report, restore, show, slip_days, sources, term, withdraw)
for _command in (*_AUTHORING, *_GRADING, assign):
    main.add_command(_command)
