"""`rng` and `reference` on a student's machine.

Both answer in recorded order and never look at their arguments, so another NumPy's random stream, or another BLAS's
last bits, cannot put them out of step.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from grader.sandbox import wire
from grader.sandbox.remote import Remote
from grader.sandbox.stand_in import PLAIN

_OUT_OF_STEP = "This check asks for more than the handout has recorded. If you have edited it, restore it."


class Recording(Struct):
    draws: list[tuple[str, bytes]]
    replies: list[bytes]


def changed_in_place(method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """The argument that a Generator method writes into, if any."""
    return (args[0] if args else kwargs["x"]) if method == "shuffle" else kwargs.get("out")


class ReplayedRng:
    def __init__(self, recording: Recording) -> None:
        self._draws = iter(recording.draws)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)

        def draw(*args: Any, **kwargs: Any) -> Any:
            recorded_name, packed = next(self._draws, ("", b""))
            if recorded_name != name:
                raise AssertionError(_OUT_OF_STEP)
            value, target = wire.unpack(packed, PLAIN), changed_in_place(name, args, kwargs)
            if target is None:
                return value
            target[:] = value
            return None if name == "shuffle" else target

        return draw


class ReplayedReference(Remote):
    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._replies = iter(recording.replies)

    def exchange(self, message: bytes) -> bytes:
        if (reply := next(self._replies, None)) is None:
            raise AssertionError(_OUT_OF_STEP)
        return reply
