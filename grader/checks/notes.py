"""What a check leaves behind besides its outcome: remarks for the student, and how close its comparisons came."""

_notes: list[str] = []
_margins: list[float] = []


def note(text: str) -> None:
    """Add a remark to the running check's feedback. It does not change the score."""
    if text not in _notes:
        _notes.append(text)


def take_notes() -> list[str]:
    notes = _notes.copy()
    _notes.clear()
    return notes


def record_margin(error_over_tolerance: float) -> None:
    _margins.append(error_over_tolerance)


def take_margin() -> float | None:
    """The largest error since the last call, as a multiple of its tolerance."""
    margin = max(_margins, default=None)
    _margins.clear()
    return margin
