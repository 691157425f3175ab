"""The process behind a seat on a Dask worker. It opens a batch of its own, and marks what comes down its line."""

import contextlib
import pickle
import shutil
import signal
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from grader.cluster.parcel import Parcel
from grader.commands.shared import start_batch
from grader.errors import GraderFault, UserError
from grader.gradebook.results import pack_result
from grader.grading.marker import Marker
from grader.sandbox.lane import Lanes


def main(descriptor: str, folder: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # How Slurm ends a job.
    with Connection(int(descriptor)) as line, contextlib.suppress(EOFError, ConnectionError):
        try:
            packed, private = line.recv()
            _serve(line, pickle.loads(packed), Path(folder), private)
        except (UserError, GraderFault, OSError) as error:
            line.send(str(error))
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _serve(line: Connection, parcel: Parcel, root: Path, private: list[Path]) -> None:
    course = parcel.unpack(root)
    with start_batch(course, course.assignment(parcel.slug), parcel.key, parcel.mode, *private) as batch:
        parcel.refuse_unlike(batch)
        marker = Marker(batch.judge, parcel.faulty)

        def mark_all(_: str, lanes: Lanes) -> None:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)  # An exception inside a check would be a wrong answer.
            with contextlib.suppress(EOFError, ConnectionError):
                line.send("")  # No refusal.
                while True:
                    result = marker.mark(line.recv(), lanes)
                    if not all((root / name).exists() for name in parcel.files):
                        return  # A worker that closes deletes its folder, and a check may have missed its data.
                    line.send_bytes(pack_result(result))

        # As the one task of a forked worker, it has a local worker's limits, and this process outlives it.
        with contextlib.suppress(UserError, GraderFault, OSError):  # The line's end tells the coordinator.
            list(batch.run([parcel.slug], 1, mark_all))
