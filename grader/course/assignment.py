"""One assignment: its settings, and where its files are."""

import ast
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field

from grader.course.files import parse_python, read_text, read_yaml
from grader.course.markers import make_stub
from grader.errors import UserError


class Limits(Struct, forbid_unknown_fields=True, frozen=True):
    cpu_seconds: Annotated[float, Meta(gt=0, le=3600)] = 5.0
    memory_mb: Annotated[int, Meta(ge=64, le=1 << 20)] = 1024


class Part(Struct, forbid_unknown_fields=True, frozen=True):
    title: str
    bonus: bool = False


class Settings(Struct, forbid_unknown_fields=True, frozen=True):
    """The contents of assignment.yaml."""

    title: str
    modules: Annotated[list[str], Meta(min_length=1)]
    packages: list[str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    limits: Limits = Limits()


@dataclass(frozen=True)
class Assignment:
    slug: str
    settings: Settings
    public_dir: Path
    solution_dir: Path

    @classmethod
    def load(cls, course_root: Path, slug: str) -> "Assignment":
        public_dir = course_root / "assignments" / slug
        path = public_dir / "assignment.yaml"
        settings = read_yaml(path, Settings)
        for module in settings.modules:
            stem = module.removesuffix(".py")
            if stem == module or not stem.isidentifier():
                raise UserError(f"{path}: `modules` takes file names such as linear.py, not `{module}`.")
            if stem in {*sys.stdlib_module_names, *settings.packages, "numpy", "grader", "drivers"}:
                raise UserError(f"{path}: the module {module} would hide Python's own `{stem}`. Rename it.")
        return cls(slug, settings, public_dir, course_root / "solutions" / slug)

    @property
    def data_dir(self) -> Path:
        return self.public_dir / "data"

    @property
    def public_checks(self) -> Path:
        return self.public_dir / "test_public.py"

    @property
    def hidden_checks(self) -> Path:
        return self.solution_dir / "test_hidden.py"

    @cached_property
    def drivers_source(self) -> str:
        path = self.public_dir / "drivers.py"
        source = read_text(path) if path.exists() else ""
        parse_python(source, path)
        return source

    @cached_property
    def reference_sources(self) -> dict[str, str]:
        return {module: read_text(self.solution_dir / module) for module in self.settings.modules}

    @cached_property
    def stubs(self) -> dict[str, str]:
        return {name: make_stub(source, self.solution_dir / name) for name, source in self.reference_sources.items()}

    @cached_property
    def exports(self) -> dict[str, str]:
        """The functions and classes that the stubs define, and so that checks can ask for, each with its file."""
        found: dict[str, str] = {}
        for module, stub in self.stubs.items():
            path = self.solution_dir / module
            for node in parse_python(stub, path).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                    if node.name == "drivers":
                        raise UserError(f"{path}: checks reach drivers.py through the name `drivers`. Rename it.")
                    if found.setdefault(node.name, module) != module:
                        raise UserError(f"{path}: `{node.name}` is defined in {found[node.name]} too. Rename one.")
        return found
