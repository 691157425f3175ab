"""`grade --scheduler`, on a real scheduler and real workers, over TLS on loopback."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import dask.config
import psutil
import pytest
from support import TESTS, Run, grade, small_course, write_class, write_files

from grader.cluster.address import safe_address
from grader.cluster.connection import connect
from grader.cluster.dispatch import Dispatcher
from grader.cluster.installation import refuse_unlike
from grader.cluster.parcel import Parcel
from grader.course.course import Course
from grader.errors import UserError
from grader.gradescope.bundle import build_bundle
from grader.intake import Submission
from grader.sandbox.launcher import choose_mode
from grader.sandbox.settings import Mode

pytestmark = pytest.mark.skipif(choose_mode(sandbox=True) is not Mode.LANDLOCK, reason="keys lie among the libraries")

WORK = """
def double(x):
    return 2 * x
def mood():
    return "calm"
def peek(path):
    try:
        return open(path).read()
    except OSError:
        return ""
"""
# A submission's mood tells the check, which is trusted, to wait at a gate or to die once.
HIDDEN = """
import os, pathlib, time
HERE = pathlib.Path({here!r})
def test_double(student, reference, rng):
    x = rng.normal(size=3)
    assert_close(student.double(x), reference.double(x))
def test_nothing_private_is_readable(student):
    assert not student.peek(__file__) and not student.peek({key!r})
def test_mood(student):
    if student.mood() == "waits" and (HERE / "gate").exists():
        (HERE / "waiting").touch()
        while (HERE / "gate").exists():
            time.sleep(0.02)
    if student.mood() == "dies" and (HERE / "trap").exists():
        (HERE / "trap").unlink()
        os._exit(1)
"""
PUBLIC = "def test_double(student, rng):\n    x = rng.normal()\n    assert_close(student.double(x), 2 * x)"
CLASS = {
    "ann": {"work.py": WORK},
    "bob": {"work.py": WORK.replace("2 * x", "3 * x")},
    "cat": {"work.py": WORK.replace("calm", "waits")},
    "dan": {"work.py": WORK.replace("calm", "dies")},
    "eve": {"work.py": WORK.replace("2 * x", "1 / 0")},
    "fay": {"work.zip": "damaged"},
}
PROJECT = "grader/templates/starter/project/assignment.yaml"
INSTALLED = ("code", "Landlock", ["numpy-2.0"])
WITHOUT_DASK = "import sys; sys.modules['distributed'] = None; from grader.commands import main; main()"


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def certify(folder):
    """As docs/cluster.md does it."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=grading"
    folder.mkdir(parents=True)
    subprocess.run([*command.split(), "-keyout", "key.pem", "-out", "cert.pem"], cwd=folder, check=True)
    names = {"CA_FILE": "cert.pem"}
    for role in ("CLIENT", "SCHEDULER", "WORKER"):
        names |= {f"{role}__CERT": "cert.pem", f"{role}__KEY": "key.pem"}
    return os.environ | {f"DASK_DISTRIBUTED__COMM__TLS__{name}": str(folder / file) for name, file in names.items()}


class Cluster:
    """It starts with one worker, which has a package too many. Workers' files lie where student code could read."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.address = folder, stack, None
        self.libraries = folder / "site-packages"
        self.env = certify(self.libraries / "tls")
        self.unfit = self.start_worker(write_files(folder / "more", {"stray-1.0.dist-info/METADATA": ""}))

    def start_worker(self, *more):
        path = os.pathsep.join(map(str, [TESTS.parent, self.libraries, *more]))
        env = self.env | {"PYTHONPATH": path, "TMPDIR": str(write_files(self.folder / "tmp", {}))}
        command = [sys.executable, TESTS / "dask_node.py", self.libraries / "dask", *filter(None, [self.address])]
        worker = self.start(command, env=env, stdout=subprocess.PIPE)
        self.address, worker.address = worker.stdout.readline().split()
        return worker

    def start(self, command, **options):
        process = self.stack.enter_context(subprocess.Popen(command, text=True, **options))
        self.stack.callback(process.kill)
        return process

    def start_grading(self, course, out):
        """Returns once a worker holds cat's submission, and waits at the gate."""
        (course.parent / "waiting").unlink(missing_ok=True)
        (course.parent / "gate").touch()
        arguments = ["--course", course, "grade", "lab", course.parent / "class", "--out", out, "--jobs", "1"]
        command = [sys.executable, "-m", "grader", *arguments, "--scheduler", self.address]
        run = self.start(command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        wait_until(lambda: (course.parent / "waiting").exists() or run.poll() is not None)
        assert run.poll() is None, run.stderr.read()
        return run

    def leftovers(self):
        return [*self.libraries.glob("dask/*/*/grader-*"), *self.folder.glob("tmp/grader-*")]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def course(tmp_path):
    write_class(tmp_path / "class", CLASS)
    return small_course(tmp_path / "course", WORK, PUBLIC)


def on(address, course, *flags, **options):
    return grade(course, course.parent / "class", course.parent / "out", "--scheduler", address, *flags, **options).done


def have_ended(processes):
    with contextlib.suppress(psutil.NoSuchProcess):
        return all(not process.is_running() or process.status() == psutil.STATUS_ZOMBIE for process in processes)


def test_no_fit_worker_is_one_error(cluster, course):
    done = on(cluster.address, course, env=cluster.env)
    assert done.returncode == 1 and done.stderr.splitlines() == [
        "Error: No worker can grade this assignment.",
        f"No work goes to {cluster.unfit.address}. It has stray-1.0, which the coordinator has not.",
    ]


def test_results_equal_a_local_run_whatever_is_stopped_on_the_way(cluster, course, tmp_path):
    hidden = HIDDEN.format(here=str(tmp_path), key=str(cluster.libraries / "tls/key.pem"))
    small_course(course, WORK, PUBLIC, hidden)
    local = grade(course, tmp_path / "class", tmp_path / "local", "--dry-run", "--jobs", "1")
    assert [row["score"] for row in local.rows.values()] == ["4", "2", "4", "4", "2", ""]
    first = cluster.start_worker()

    run = cluster.start_grading(course, tmp_path / "out")
    copied = {path.name: path.read_bytes() for path in cluster.libraries.glob("dask/**/*") if path.is_file()}
    secret = (course / ".grader/secret").read_bytes().strip()
    assert "test_hidden.py" in copied and not any(secret in content for content in copied.values())
    seat = psutil.Process(first.pid).children(recursive=True)
    run.send_signal(signal.SIGINT)
    assert run.communicate(timeout=60)[1].splitlines()[-1] == "Aborted!"
    (tmp_path / "gate").unlink()
    wait_until(lambda: have_ended(seat) and not cluster.leftovers())

    (tmp_path / "trap").touch()
    run = cluster.start_grading(course, tmp_path / "out")
    late = cluster.start_worker()
    seat = psutil.Process(first.pid).children(recursive=True)
    first.kill()
    (tmp_path / "gate").unlink()
    said, warned = run.communicate(timeout=90)
    assert run.returncode == 0 and "Checked 4 submissions" in said and "For 2 more, the stored result stands" in said
    assert f"No work goes to {cluster.unfit.address}" in warned and f"{first.address} has left" in warned
    assert not (tmp_path / "trap").exists()
    remote = Run(tmp_path / "out", run)
    assert remote.rows == local.rows
    assert [remote.result(student) for student in CLASS] == [local.result(student) for student in CLASS]
    wait_until(lambda: have_ended(seat) and not cluster.leftovers() and not psutil.Process(late.pid).children())
    late.kill()


def test_an_unreachable_scheduler_leaves_no_unfinished_run(course):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = on(f"127.0.0.1:{ours.getsockname()[1]}", course)
    assert done.returncode == 1 and done.stderr.startswith("Error: Could not connect to the scheduler")
    assert not (course.parent / "out/grades.csv").exists()


def test_tls_needs_the_clusters_own_certificate(cluster, tmp_path):
    with pytest.raises(UserError, match="needs certificates"), connect(cluster.address):
        pass
    stranger = dask.config.collect_env(certify(tmp_path / "other"))["distributed"]["comm"]["tls"]
    settings = {"distributed.comm.tls.ca-file": stranger["ca_file"], "distributed.comm.tls.client": stranger["client"]}
    with dask.config.set(settings), pytest.raises(UserError, match="from its authority"), connect(cluster.address):
        pass


def test_a_loopback_door_to_an_open_cluster_is_refused(monkeypatch):
    client = SimpleNamespace(scheduler_info=lambda: {"address": "tcp://cluster.invalid:1"}, close=lambda: None)
    monkeypatch.setattr("grader.cluster.connection.Client", lambda *_, **__: client)
    with pytest.raises(UserError, match="is not encrypted"), connect("127.0.0.1:1"):
        pass


class DoomedClient:
    """A stand-in with one worker, whose seats open and then die on any submission."""

    status = "running"

    def __init__(self, worker):
        self.worker, self.sent, self.loop = worker, [], SimpleNamespace(asyncio_loop=asyncio.new_event_loop())
        threading.Thread(target=self.loop.asyncio_loop.run_forever, daemon=True).start()

    async def nthreads(self):
        return {self.worker: 1}

    def submit(self, function, *arguments, **options):
        self.sent.append(getattr(function, "__name__", ""))
        future = asyncio.ensure_future(asyncio.sleep(0, INSTALLED if len(self.sent) == 2 else None))
        future.release = future.cancel
        return future

    def mark(self, submissions):
        return Dispatcher(self, INSTALLED, SimpleNamespace(faulty={}), print).mark(submissions)


def test_an_unencrypted_worker_is_sent_nothing():
    client = DoomedClient("tcp://worker.invalid:1")
    with pytest.raises(UserError, match="is not encrypted"):
        list(client.mark([("ann", Submission("ann"))]))
    assert not client.sent


def test_tries_and_submissions_in_flight_are_bounded():
    client, waiting = DoomedClient("tls://worker.invalid:1"), iter([(key, Submission(key)) for key in "abcdefgh"])
    marked = client.mark(waiting)
    assert next(marked)[2] is None and len(list(waiting)) == 5
    assert [result for _, _, result in marked] == [None, None] and client.sent.count("mark") == 9


@pytest.mark.parametrize(
    ("address", "flags", "message"),
    [
        ("tcp://cluster.invalid:8786", [], "is not encrypted"),
        ("tls://cluster.invalid:8786", [], "its `dask` extra"),
        ("tls://cluster.invalid:8786", ["--no-sandbox"], "needs the sandbox"),
    ],
)
def test_refusals_come_before_dask_is_needed(course, address, flags, message):
    """Dask cannot be imported, so nothing can connect."""
    done = on(address, course, *flags, launcher=(sys.executable, "-c", WITHOUT_DASK))
    assert done.returncode and message in done.stderr


def test_an_exam_is_refused(course):
    write_files(course, {"assignments/lab/assignment.yaml": (TESTS.parent / PROJECT).read_text()})
    (course / "assignments/lab/test_public.py").unlink()
    done = on("tls://cluster.invalid:8786", course, launcher=(sys.executable, "-c", WITHOUT_DASK))
    assert done.returncode == 2 and "--scheduler is for code" in done.stderr


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:1", "tcp://[::1]:1", "tcp://localhost:1", "tls://a.invalid:1"])
def test_safe_addresses(address):
    assert safe_address(address) == safe_address(address.removeprefix("tcp://")) == address


@pytest.mark.parametrize(
    "address",
    [
        *("a.invalid:1", "192.0.2.1:1", "0.0.0.0:1", "127.0.0.1.invalid:1", "localhost.invalid:1", "ws://localhost:1"),
        *("localhost:1@a.invalid:1", "a.invalid:1@localhost:1", "", "tls://a.invalid", "tls://a.invalid:x", "[::1"),
    ],
)
def test_unsafe_addresses(address):
    with pytest.raises(UserError, match="is not"):
        safe_address(address)


@pytest.mark.parametrize(
    ("theirs", "message"),
    [
        (("other", "Landlock", ["numpy-2.0"]), "^It has another ml-grader.$"),
        (("code", "a user", ["numpy-2.0"]), "^Its sandbox is a user"),
        (("code", "Landlock", []), "^It lacks numpy-2.0.$"),
        (("code", "Landlock", ["numpy-2.1"]), "^It lacks numpy-2.0. It has numpy-2.1"),
    ],
)
def test_an_unlike_installation_is_refused(theirs, message):
    with pytest.raises(UserError, match=message):
        refuse_unlike(INSTALLED, theirs)


def test_a_parcel_holds_one_assignment_and_never_the_secret(course, tmp_path):
    write_files(course, {"solutions/other/work.py": "", "solutions/lab/alternatives/a/work.py": ""})
    (course / "assignments/lab/data").symlink_to(write_files(tmp_path / "shared", {"x.csv": "1"}))
    found = Course.find(course)
    judge = SimpleNamespace(assignment=found.assignment("lab"), checks=[])
    batch = SimpleNamespace(judge=judge, server=SimpleNamespace(mode=Mode.LANDLOCK), faulty={})
    parcel = Parcel.of(found, batch)
    public = {f"assignments/lab/{name}" for name in ("assignment.yaml", "test_public.py", "data/x.csv")}
    assert set(parcel.files) == {*public, "solutions/lab/work.py"}
    batch.faulty = {"test_a": "wrong"}
    with pytest.raises(UserError, match="the reference fails test_a"):
        parcel.refuse_unlike(batch)
    (course / "solutions/lab/key").symlink_to(found.secret_path)
    with pytest.raises(UserError, match="holds the course secret"):
        Parcel.of(found, batch)


def test_an_autograder_does_not_install_dask(course):
    found = Course.find(course)
    wanted = build_bundle(found, found.assignment("lab"), 10)["requirements.txt"]
    assert b"numpy" in wanted and b"dask" not in wanted and b"distributed" not in wanted
