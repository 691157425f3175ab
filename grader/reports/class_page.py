"""The page that tells staff who needs attention, and what to teach again."""

import collections
import importlib.resources
import statistics
from collections.abc import Sequence

import jinja2
import msgspec

from grader.reports.overview import Overview
from grader.reports.pages import inline_script
from grader.reports.table import Row

_HISTOGRAM_BINS = 10
_REASONS = 30


def class_page(
    templates: jinja2.Environment,
    rows: list[Row],
    parts: list[str],
    overview: Overview,
    notices: Sequence[str],
    faulty: dict[str, str],
    mode: str,
) -> str:
    scores = [row.score for row in rows if row.score is not None]
    maximum = max((row.max_score for row in rows), default=0)
    bins = collections.Counter(
        min(int(_HISTOGRAM_BINS * score / (maximum or 1)), _HISTOGRAM_BINS - 1) for score in scores
    )
    reasons = collections.defaultdict(list)
    for position, row in sorted(enumerate(rows), key=lambda item: item[1].score is not None):
        for reason in row.attention:
            reasons[reason].append(position)
    script = importlib.resources.files("grader").joinpath("templates/index.js").read_text(encoding="utf-8")
    return templates.get_template("index.html").render(
        rows=rows,
        reasons=list(reasons.items())[:_REASONS],
        more_reasons=len(reasons) > _REASONS,
        missing=[position for position, row in enumerate(rows) if row.status == "missing"],
        parts=parts,
        maximum=maximum,
        best=max(scores, default=0),
        scored=len(scores),
        mean=round(statistics.fmean(scores), 1) if scores else None,
        median=statistics.median(scores) if scores else None,
        histogram=[bins[index] for index in range(_HISTOGRAM_BINS)],
        overview=overview,
        kernels=list(overview.kernels.values()),
        for_staff=True,
        notices=notices,
        faulty=faulty,
        mode=mode,
        positions=lambda students: msgspec.json.encode(students).decode(),
        **inline_script(script),
    )
