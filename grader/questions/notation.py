"""Values as a question's template shows them, in Markdown and LaTeX."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from grader.checks.compare import without_tensors
from grader.text import number


def show(value: Any, places: int = 9) -> str:
    """A vector is a tuple and a matrix is a `bmatrix`, so those go between dollar signs."""
    value = without_tensors(value)
    if isinstance(value, float | np.floating):
        return number(round(float(value), places) + 0.0, max(places, 1))
    if not isinstance(value, np.ndarray | list | tuple):
        return str(value)
    if isinstance(value, np.ndarray) and not value.ndim:
        return show(value.item(), places)
    if not all(isinstance(row, np.ndarray | list | tuple) for row in value):
        return "(" + r",\ ".join(show(item, places) for item in value) + ")"
    rows = r" \\ ".join(" & ".join(show(item, places) for item in row) for row in value)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def signed(value: float, places: int) -> str:
    """For a term of a sum: `+ 2` or `- 2`."""
    return f"{'-' if value < 0 else '+'} {show(abs(value), places)}"


def bracketed(value: float, places: int) -> str:
    """For a factor: `2` or `(-2)`."""
    return f"({show(value, places)})" if value < 0 else show(value, places)


def table(header: Sequence[Any], *columns: Iterable[Any], places: int) -> str:
    """A column may be a matrix, which gives one column for each of its own."""

    def cells(items: Iterable[Any]) -> list[str]:
        spread = (cell for item in items for cell in (item if np.ndim(item) else [item]))
        return [
            cell.replace("|", r"\|") if isinstance(cell, str) else show(cell, places).replace("-", "\N{MINUS SIGN}")
            for cell in spread
        ]

    rows = [cells(header), [":-:"] * len(header), *map(cells, zip(*columns, strict=True))]
    if any(len(row) != len(header) for row in rows):
        raise ValueError(f"A table has {len(header)} headings and {len(rows[-1])} columns.")
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)
