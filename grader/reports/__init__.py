"""A result record as files: a student's page and JSON, the class page and the table of grades."""
