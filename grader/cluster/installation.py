"""Whether a worker would grade as the coordinator does. It is asked before it is sent anything of the course."""

from grader.errors import UserError
from grader.gradebook.fingerprints import installed_packages, own_code_digest
from grader.sandbox.launcher import choose_mode
from grader.text import some_of

_ONLY_FOR_SETTING_UP = ("pip-", "setuptools-", "wheel-", "dask_jobqueue-")

Installation = tuple[str, str, list[str]]  # Plain, so that any version of the grader can read it.


def installation() -> Installation:
    packages = [package for package in installed_packages() if not package.startswith(_ONLY_FOR_SETTING_UP)]
    return own_code_digest(), choose_mode(sandbox=True).value, packages


def refuse_unlike(ours: Installation, theirs: Installation) -> None:
    """Every package counts, since a submission can import any. So does the sandbox: one of them forbids writing."""
    (code, sandbox, packages), (their_code, their_sandbox, their_packages) = ours, theirs
    lacking, extra = sorted({*packages} - {*their_packages}), sorted({*their_packages} - {*packages})
    reasons = {
        "It has another ml-grader.": their_code != code,
        f"Its sandbox is {their_sandbox}, and the coordinator's is {sandbox}.": their_sandbox != sandbox,
        f"It lacks {some_of(lacking)}.": bool(lacking),
        f"It has {some_of(extra)}, which the coordinator has not.": bool(extra),
    }
    if any(reasons.values()):
        raise UserError(" ".join(reason for reason, holds in reasons.items() if holds))
