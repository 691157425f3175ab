"""Loading and validating a course."""
