"""A folder or zip of student folders in, clean submissions out."""

from grader.intake.download import Download
from grader.intake.submission import Submission

__all__ = ["Download", "Submission"]
