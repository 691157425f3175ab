"""Exams: a paper for each student, and the marking of their answer sheets."""
