"""Auto-graded assignments for machine-learning courses."""
