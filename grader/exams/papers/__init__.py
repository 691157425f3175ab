"""A paper for each student: drawing it, issuing it, and knowing whose it is."""
