"""`python -m grader` in a handout."""

import argparse
import contextlib
import io
import subprocess
import sys
from pathlib import Path

import grader
from grader.errors import UserError
from grader.text import printable

_FOLDER = Path(grader.__file__).resolve().parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m grader", description="To run the checks, use `pytest`.")
    commands = parser.add_subparsers(dest="command", required=True)
    reporting = commands.add_parser("report", help="run the public checks and write feedback.html")
    reporting.set_defaults(run=lambda _: _report())
    packing = commands.add_parser("pack", help="make the zip that you hand in, and show how it does")
    packing.set_defaults(run=lambda _: _pack())
    updating = commands.add_parser("update", help="lay a corrected handout over this one, keeping your work")
    updating.add_argument("handout", type=Path, help="the new handout's zip or folder")
    updating.set_defaults(run=lambda arguments: _update(arguments.handout))
    arguments = parser.parse_args()
    try:
        said = arguments.run(arguments)
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Run: pip install -r requirements.txt")
    except (UserError, OSError) as error:
        sys.exit(printable(str(error), 10_000))
    print(printable("\n".join(said), 100_000))


def _report() -> list[str]:
    import pytest

    from grader.local.plugin import NAME
    from grader.reports.pages import Pages

    written: list[str] = []

    class Writer:
        def pytest_sessionfinish(self, session: pytest.Session) -> None:
            handout = session.config.pluginmanager.getplugin(NAME)
            if handout and (view := handout.view):
                pages = Pages(handout.manifest.course, handout.manifest.settings.title, handout.parts)
                path = _FOLDER / "feedback.html"
                path.write_text(pages.feedback(view, handout.bench.contents.version), encoding="utf-8")
                written.append(f"Open {path}")

    pytest.main([str(_FOLDER / "test_public.py"), "-q"], plugins=[Writer()])
    if not written:
        raise UserError("No check ran, so there is no report.")
    return written


def _pack() -> list[str]:
    from grader.local.contents import write_zip
    from grader.local.pack import submission_files
    from grader.local.workbench import Workbench

    bench = Workbench(_FOLDER)
    with contextlib.redirect_stdout(io.StringIO()):
        files = submission_files(bench)
    path = _FOLDER / f"{bench.contents.slug}-submission.zip"
    write_zip(path, files)
    # Afterwards and apart, so that nothing in a check can keep work from being handed in.
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_public.py"], cwd=_FOLDER, check=False)
    return [f"\nPacked {', '.join(sorted(files))}.", f"Hand in {path}"]


def _update(source: Path) -> list[str]:
    from grader.local.contents import CONTENTS, Contents, lay_over, read_handout

    files = read_handout(source)
    remarks = lay_over(files, _FOLDER)
    return [
        *remarks,
        f"This is now handout {Contents.decode(files[CONTENTS]).version}. Your modules are as you left them.",
    ]
