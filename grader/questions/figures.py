"""The two kinds of figure that a template can draw, as SVG in black and white."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import escape

from grader.questions.notation import show

_WIDTH, _HEIGHT, _MARGIN, _LEGEND = 300, 220, 44, 120
_PADDING = 10  # Between the outer grid lines and their labels, since a marker may lie on one.
_MARKERS = (
    '<circle cx="{x}" cy="{y}" r="4.5"/>',
    '<path d="M{x} {y}m-4.5-4.5h9v9h-9z" fill="#fff" stroke="#000" stroke-width="1.5"/>',
    '<path d="M{x} {y}m0-6l5.5 10h-11z" fill="#888" stroke="#000"/>',
    '<path d="M{x} {y}m-5-5l10 10m0-10l-10 10" stroke="#000" stroke-width="2"/>',
)
_DASHES = ("none", "6 4", "1.5 3", "9 3 2 3")
_COLUMN, _ROW, _RADIUS = 110, 70, 19


def plot(
    points: Mapping[str, Any] = {}, lines: Mapping[str, Any] = {}, x: str = "", y: str = "", square: bool = False
) -> str:
    """Each named series is an (n, 2) array. With `square`, both axes have one scale."""
    series = [np.reshape(np.asarray(each, float), (-1, 2)) for each in (*points.values(), *lines.values())]
    xs, ys = (_ticks(np.vstack(series)[:, axis]) for axis in (0, 1))
    scale_x, scale_y = _WIDTH / (xs[-1] - xs[0]), _HEIGHT / (ys[-1] - ys[0])
    if square:
        scale_x = scale_y = min(scale_x, scale_y)
    left, top = _MARGIN + 8 + _PADDING, 12
    right, bottom = round(left + scale_x * (xs[-1] - xs[0])), round(top + scale_y * (ys[-1] - ys[0]))

    def at(point: Any) -> tuple[float, float]:
        return round(left + scale_x * (point[0] - xs[0]), 1), round(bottom - scale_y * (point[1] - ys[0]), 1)

    def shapes() -> Iterator[str]:
        for across in xs:
            yield f'<path d="M{at((across, 0))[0]} {top - _PADDING}V{bottom + _PADDING}" stroke="#ccc"/>'
            yield _text(at((across, 0))[0], bottom + _PADDING + 15, across)
        for up in ys:
            yield f'<path d="M{left - _PADDING} {at((0, up))[1]}H{right + _PADDING}" stroke="#ccc"/>'
            yield _text(left - _PADDING - 5, at((0, up))[1] + 4, up, 'text-anchor="end"')
        yield _text((left + right) / 2, bottom + _PADDING + 33, x)
        yield f'<g transform="translate(12 {(top + bottom) / 2}) rotate(-90)">{_text(0, 0, y)}</g>'
        for row, (name, values) in enumerate(zip([*points, *lines], series, strict=True)):
            key = right + 32, top + 10 + 20 * row
            yield _text(right + 50, key[1] + 4, name, 'text-anchor="start"')
            if row < len(points):
                yield from (_MARKERS[row % 4].format(x=a, y=b) for a, b in [*map(at, values), *[key] * bool(name)])
            else:
                path = "L".join(f"{a} {b}" for a, b in map(at, values)) + f"M{key[0] - 12} {key[1]}h24" * bool(name)
                dashes = _DASHES[(row - len(points)) % 4]
                yield f'<path d="M{path}" fill="none" stroke="#000" stroke-width="1.6" stroke-dasharray="{dashes}"/>'

    return _svg(right + _LEGEND + 26, bottom + _MARGIN + 6, shapes())


def diagram(nodes: Mapping[str, Sequence[Any]], edges: Sequence[Sequence[Any]]) -> str:
    """Each node has (column, row), and perhaps a caption after them. An edge is (from, to), and perhaps a label."""
    centres = {name: (45 + _COLUMN * place[0], 30 + _ROW * place[1]) for name, place in nodes.items()}

    def shapes() -> Iterator[str]:
        for source, target, *_ in edges:
            (x1, y1), (x2, y2) = centres[source], centres[target]
            length, angle = math.hypot(x2 - x1, y2 - y1), math.degrees(math.atan2(y2 - y1, x2 - x1))
            tip = f"{length - _RADIUS:.1f}"
            yield f'<g transform="translate({x1} {y1}) rotate({angle:.1f})">'
            yield f'<path d="M{_RADIUS} 0H{tip}" stroke="#000"/><path d="M{tip} 0l-9-4v8z"/></g>'
        for source, target, *label in edges:
            (x1, y1), (x2, y2) = centres[source], centres[target]
            x, y = 0.62 * x1 + 0.38 * x2, 0.62 * y1 + 0.38 * y2  # Off the middle, where edges cross.
            for text in label:
                y -= 11 * (abs(y2 - y1) < abs(x2 - x1) / 4)  # On a level edge, the line would read as a minus sign.
                width = 6 + 7 * len(show(text))
                yield f'<rect x="{x - width / 2:.1f}" y="{y - 8:.1f}" width="{width}" height="16" fill="#fff"/>'
                yield _text(x, y + 4, text)
        for name, (x, y) in centres.items():
            yield f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="#fff" stroke="#000"/>{_text(x, y + 4, name)}'
            yield from (_text(x, y + _RADIUS + 14, caption) for caption in nodes[name][2:])

    return _svg(max(x for x, _ in centres.values()) + 45, max(y for _, y in centres.values()) + 40, shapes())


def _ticks(values: Any) -> list[float]:
    low, high = float(values.min()), float(values.max())
    span = high - low or 1
    power = 10.0 ** math.floor(math.log10(span / 10))
    step = next(factor * power for factor in (1, 2, 5, 10, 20) if span <= 10.001 * factor * power)
    step = max(step, 1) if (values == values.round()).all() and span > 1 else step
    first = math.floor(low / step + 1e-9)
    return [step * count for count in range(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)]


def _text(x: float, y: float, text: Any, anchor: str = 'text-anchor="middle"') -> str:
    words = text if isinstance(text, str) else show(text).replace("-", "\N{MINUS SIGN}")
    return f'<text x="{x:.1f}" y="{y:.1f}" {anchor}>{escape(words)}</text>'


def _svg(width: float, height: float, shapes: Iterator[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="Libertinus Serif, serif" font-size="14"><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(shapes)}</svg>"
    )
