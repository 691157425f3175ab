"""Remarks that go into the feedback without changing the score."""

_pending: list[str] = []


def note(text: str) -> None:
    """Add a remark to the running check's feedback."""
    if text not in _pending:
        _pending.append(text)


def take_notes() -> list[str]:
    notes = _pending.copy()
    _pending.clear()
    return notes
