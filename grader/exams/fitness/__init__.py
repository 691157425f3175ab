"""Whether an exam and its questions are fit to release."""
