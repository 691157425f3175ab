"""`with_otter.py SUBMISSION...` prints otter-grader's scores, and when it began and ended.

This is its Python API, without containers. Unlike `otter run`, that imports otter once for all the submissions.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import nbconvert.preprocessors  # noqa: F401  Otter would import it while grading the first submission.
from cases import CASES
from otter.api import grade_submission
from otter.generate import main as generate

HEAD = """
from types import SimpleNamespace
from otter.test_files import test_case
from shared_checks import check

OK_FORMAT = False
name = "checks"
"""
CASE = """
@test_case(points=1)
def test_{0}_{1}(env):
    check(SimpleNamespace(**env), {0!r}, {1})
"""

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "checks.py").write_text(HEAD + "".join(CASE.format(*case) for case in CASES))
    autograder = f"{folder}/autograder.zip"
    generate(tests_dir=folder, output_path=autograder, no_config=True, no_requirements=True, no_environment=True)
    began = time.monotonic()
    scores = {path: grade_submission(f"{path}/work.py", autograder, quiet=True).total for path in sys.argv[1:]}
    print(json.dumps({"began": began, "ended": time.monotonic(), "scores": scores}))
