"""A small SVG of a wrong array beside the right one: lines for a vector, grids for a matrix."""

from markupsafe import Markup

from grader.grading.result import Picture

_WIDTH, _HEIGHT, _EDGE = 320, 90, 6
_GRID_SIDE, _LARGEST_CELL = 150, 20

_Rows = list[list[float | None]]


def draw(picture: Picture) -> Markup:
    """Only numbers go into the markup."""
    return Markup(f"<figure>{_lines(picture) if len(picture.want) == 1 else _grids(picture)}</figure>")


def _extent(*tables: _Rows) -> tuple[float, float]:
    values = [value / 4 for rows in tables for row in rows for value in row if value is not None]
    return min(values, default=0), max(values, default=0)  # Quartered, so that their difference cannot overflow.


def _lines(picture: Picture) -> str:
    low, high = _extent(picture.got, picture.want)

    def series(values: list[float | None], colour: str, radius: float) -> str:
        points = [
            (
                _EDGE + index * (_WIDTH - 2 * _EDGE) / (len(values) - 1),
                _HEIGHT - _EDGE - (value / 4 - low) / ((high - low) or 1) * (_HEIGHT - 2 * _EDGE),
            )
            for index, value in enumerate(values)
            if value is not None
        ]
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>' for x, y in points if len(values) <= 40)
        return f'<g stroke="var({colour})" fill="var(--card)"><polyline points="{line}" fill="none"/>{dots}</g>'

    shapes = series(picture.want[0], "--good", 4) + series(picture.got[0], "--bad", 1.5)
    legend = '<span class="good">○ expected</span> and <span class="bad">• yours</span>, by index'
    legend += f" (from {4 * low:.3g} to {4 * high:.3g})"
    return _panel(_WIDTH, _HEIGHT, shapes, legend)


def _grids(picture: Picture) -> str:
    rows, columns = len(picture.want), len(picture.want[0])
    cell = min(_LARGEST_CELL, _GRID_SIDE // max(rows, columns))
    low, high = _extent(picture.got, picture.want)

    def shade(value: float | None) -> str:
        if value is None:
            return 'fill="var(--ink)"'
        return (
            f'fill="var({"--link" if value > 0 else "--warn"})" opacity="{abs(value / 4) / (max(high, -low) or 1):.2f}"'
        )

    def grid(fills: list[list[str]], caption: str) -> str:
        cells = "".join(
            f'<rect x="{x * cell}" y="{y * cell}" width="{cell - 1}" height="{cell - 1}" {fill}/>'
            for y, row in enumerate(fills)
            for x, fill in enumerate(row)
        )
        frame = f'<rect width="{columns * cell}" height="{rows * cell}" fill="none" stroke="var(--line)"/>'
        return _panel(columns * cell, rows * cell, frame + cells, caption)

    marks = [['fill="var(--bad)"' if wrong else 'fill="var(--line)"' for wrong in row] for row in picture.wrong]
    yours, right = ([[shade(value) for value in row] for row in table] for table in (picture.got, picture.want))
    return grid(yours, "yours") + grid(right, "expected") + grid(marks, "wrong entries")


def _panel(width: int, height: int, shapes: str, caption: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<div><svg {size} aria-hidden="true">{shapes}</svg>{caption}</div>'
