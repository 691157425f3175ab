"""One assignment: its settings, and where its files are."""

import ast
import itertools
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.alternatives import Alternative, load_alternatives
from grader.course.files import parse_python, read_text, read_yaml
from grader.course.markers import make_stub
from grader.course.mentions import mentions
from grader.course.settings import Settings
from grader.errors import UserError
from grader.text import did_you_mean

_KEYS_OF = {
    "modules": ["packages", "parts", "forbid", "prerequisites", "caches", "reveals"],
    "sections": ["drop"],
    "rubric": [],
}


def encoded(sources: dict[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in sources.items()}


def missing_package(who: str, package: str, error: ImportError) -> str:
    extra = " Install ml-grader with its `torch` extra." if package == "torch" else ""
    return f"{who} needs the package `{package}`: {error}.{extra}"


def _refuse_mixed_kinds(settings: Settings, path: Path) -> None:
    kinds = [key for key in _KEYS_OF if getattr(settings, key)]
    if len(kinds) != 1:
        raise UserError(f"{path} needs one of `modules` for code, `sections` for an exam, or `rubric` for a project.")
    for key in sorted({key for keys in _KEYS_OF.values() for key in keys} - set(_KEYS_OF[kinds[0]])):
        if getattr(settings, key):
            raise UserError(f"{path}: `{key}` does not go with `{kinds[0]}`.")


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
        _refuse_mixed_kinds(settings, path)
        for module in settings.modules:
            stem = module.removesuffix(".py")
            if stem == module or not stem.isidentifier():
                raise UserError(f"{path}: `modules` takes file names such as linear.py, not `{module}`.")
            if stem in {*sys.stdlib_module_names, *settings.packages, "numpy", "grader", "drivers"}:
                raise UserError(f"{path}: the module {module} would hide Python's own `{stem}`. Rename it.")
        for rule in settings.all_forbidden:
            if not all(name.isidentifier() for name in rule.split(".")):
                raise UserError(f"{path}: `forbid` takes names such as sklearn or np.linalg.lstsq, not `{rule}`.")
        titles = [part.title for part in settings.parts.values()]
        if len(set(titles)) < len(titles):
            raise UserError(f"{path}: two of the `parts` have the same title.")
        assignment = cls(slug, settings, public_dir, course_root / "solutions" / slug)
        named = {
            "prerequisites": itertools.chain(settings.prerequisites, *settings.prerequisites.values()),
            "caches": itertools.chain(*settings.caches.items()),
        }
        for key, names in named.items():
            for name in names:
                if name not in assignment.exports:
                    hint = did_you_mean(name, assignment.exports)
                    raise UserError(f"{path}: `{key}` names `{name}`, which the stubs do not define.{hint}")
        return assignment

    @property
    def is_exam(self) -> bool:
        """Marked from answer sheets or by rubric alone, and not by checks."""
        return not self.settings.modules

    @property
    def settings_path(self) -> Path:
        return self.public_dir / "assignment.yaml"

    @property
    def instructions(self) -> str:
        readme = self.public_dir / "README.md"
        return read_text(readme).strip() if readme.exists() else ""

    @cached_property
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
    def reference_files(self) -> dict[str, bytes]:
        """The reference as a submission, with any helper modules beside it."""
        helpers = (path for path in self.solution_dir.glob("*.py") if not path.name.startswith(("test_", "conftest")))
        return {path.name: read_text(path).encode() for path in helpers}

    @cached_property
    def calls(self) -> dict[str, set[str]]:
        """What each of the reference's definitions mentions."""
        return mentions({name: text.decode() for name, text in self.reference_files.items()})

    def files(self, sources: dict[str, str]) -> dict[str, bytes]:
        """An edited reference as a submission."""
        return self.reference_files | encoded(sources)

    @cached_property
    def alternatives(self) -> dict[str, Alternative]:
        return load_alternatives(self.solution_dir / "alternatives", self.reference_sources, self.exports)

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
