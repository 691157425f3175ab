"""The contents of assignment.yaml."""

import re
from typing import Annotated

from msgspec import Meta, Struct, field


class Limits(Struct, forbid_unknown_fields=True, frozen=True):
    cpu_seconds: Annotated[float, Meta(gt=0, le=3600)] = 5.0
    memory_mb: Annotated[int, Meta(ge=64, le=1 << 20)] = 1024


class Part(Struct, forbid_unknown_fields=True, frozen=True):
    title: str
    bonus: bool = False
    drop: bool = False
    forbid: list[str] = field(default_factory=list)


class Section(Struct, forbid_unknown_fields=True, frozen=True):
    """A pool of an exam's questions."""

    title: str
    sources: Annotated[list[str], Meta(min_length=1)] = field(name="from")  # Topics and questions.
    points: Annotated[float, Meta(gt=0, le=10_000)]  # Of each question.
    draw: Annotated[int, Meta(ge=1, le=100)] = 1
    without: list[str] = field(default_factory=list)  # Questions, and kinds of answer.


class Settings(Struct, forbid_unknown_fields=True, frozen=True):
    title: str
    modules: list[str] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    limits: Limits = Limits()
    forbid: list[str] = field(default_factory=list)
    prerequisites: dict[str, list[str]] = field(default_factory=dict)
    caches: dict[str, str] = field(default_factory=dict)  # Each backward function, and whose cache it reads.
    reveals: list[str] = field(default_factory=list)  # Other assignments whose solutions the handout may hold.
    sections: list[Section] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)  # An exam's questions that no longer count.
    rubric: Annotated[dict[str, Annotated[float, Meta(gt=0, le=10_000)]], Meta(max_length=30)] = {}

    def forbidden_in(self, part: Part | None) -> tuple[str, ...]:
        """The rules of one part, as importable names."""
        return tuple(re.sub(r"^np(?=\.|$)", "numpy", rule) for rule in [*self.forbid, *(part.forbid if part else [])])

    @property
    def terms(self) -> str:
        """What can change the marks of an exam or a project after its release."""
        return repr((sorted(self.drop), self.rubric)) if self.drop or self.rubric else ""

    @property
    def dropped(self) -> set[str]:
        return {key for key, part in self.parts.items() if part.drop}

    @property
    def all_forbidden(self) -> list[str]:
        return sorted({rule for part in [None, *self.parts.values()] for rule in self.forbidden_in(part)})
