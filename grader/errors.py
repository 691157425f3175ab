"""The two ways in which grading itself, rather than a student, goes wrong."""


class UserError(Exception):
    """Staff can put this right, and the message says how."""


class GraderFault(Exception):
    """The machinery failed, so no student may be charged for what followed."""
