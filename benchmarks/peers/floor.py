"""`floor.py SUBMISSION...` only loads each submission and calls its functions, and prints when it began and ended.

The scores are worked out once the clock has stopped, to show that the same work was done.
"""

import json
import sys
import time
from typing import Any

from shared_checks import CASES, arguments_for, compare, find, load, reference

INPUTS = [(name, arguments_for(name, size)) for name, size in CASES]


def call_all(code: Any) -> list[Any]:
    results = []
    for name, arguments in INPUTS:
        try:
            results.append(find(code, name)(*arguments))
        except Exception:
            results.append(None)
    return results


def is_right(got: Any, want: Any) -> bool:
    try:
        compare(got, want)
    except AssertionError:
        return False
    return True


expected = call_all(reference)
began = time.monotonic()
answers = {path: call_all(load(path)) for path in sys.argv[1:]}
ended = time.monotonic()
scores = {
    path: sum(got is not None and is_right(got, want) for got, want in zip(results, expected, strict=True))
    for path, results in answers.items()
}
print(json.dumps({"began": began, "ended": ended, "scores": scores}))
