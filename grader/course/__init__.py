"""Loading and validating a course."""

from grader.course.assignment import Assignment, Limits, Part
from grader.course.course import Course

__all__ = ["Assignment", "Course", "Limits", "Part"]
