"""`grader grade --scheduler`. Nothing else imports Dask."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from grader.cluster.address import safe_address
from grader.errors import UserError
from grader.text import one_line

if TYPE_CHECKING:
    from grader.course.course import Course
    from grader.gradebook.run import MarkElsewhere
    from grader.grading.batch import Batch

    Cluster = Callable[[Batch], MarkElsewhere]


@contextlib.contextmanager
def open_cluster(course: Course, address: str) -> Iterator[Cluster]:
    safe_address(address)
    try:
        from grader.cluster.connection import connect
    except ImportError as error:
        raise UserError(f"--scheduler needs Dask: {error}. Install ml-grader with its `dask` extra.") from None
    from grader.cluster.dispatch import Dispatcher
    from grader.cluster.installation import installation
    from grader.cluster.parcel import Parcel

    def tell(line: str) -> None:
        click.echo(one_line(line, 2000), err=True)

    ours = installation()  # Before a batch takes over the imports.
    with connect(address) as client:
        yield lambda batch: Dispatcher(client, ours, Parcel.of(course, batch), tell).mark
