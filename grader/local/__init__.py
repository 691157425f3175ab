"""What runs on a student's machine, from the copy of this package that a handout carries."""
