"""What pip installs in the image.

The image's Python may be too old for this machine's versions, so each is a ceiling: pip takes that very version where
it can, and otherwise the last one before it.
"""

import ast
import contextlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

import importlib_metadata
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

_FROM_PYTORCH = {"torch", "torchaudio", "torchvision"}


def requirement_files(packages: list[str], own: Mapping[str, bytes], grader: Mapping[str, bytes]) -> dict[str, str]:
    """`own` are the assignment's files, whose checks may import more than the `packages` that students are promised."""
    local = {"grader", *(part.removesuffix(".py") for name in own for part in PurePosixPath(name).parts[2:3])}
    modules = [*_imports(grader), *_imports(own), *packages]
    owners = importlib_metadata.packages_distributions()
    roots = {module.partition(".")[0] for module in modules} - local
    wanted = {canonicalize_name(name) for root in roots for name in owners.get(root, [])}
    versions = _versions(wanted)

    def lines(names: Iterable[str]) -> str:
        return "".join(f"{name}<={versions[name]}\n" for name in sorted(names))

    return {
        "requirements.txt": lines(wanted),
        "requirements-torch.txt": lines(_FROM_PYTORCH.intersection(versions)),
        "constraints.txt": lines(versions),
    }


def _imports(files: Mapping[str, bytes]) -> Iterator[str]:
    for source in (content for name, content in files.items() if name.endswith(".py")):
        with contextlib.suppress(SyntaxError, ValueError):  # Nothing can import such a file either.
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    yield node.module


def _versions(names: Iterable[str]) -> dict[str, str]:
    """Of these distributions, and of all that they need."""
    found: dict[str, str] = {}
    pending = list(names)
    while pending:
        if (name := canonicalize_name(pending.pop())) not in found:
            with contextlib.suppress(importlib_metadata.PackageNotFoundError):  # Then pip may choose.
                distribution = importlib_metadata.distribution(name)
                found[name] = Version(distribution.version).public
                needs = map(Requirement, distribution.requires or [])
                pending += (need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""}))
    return found
