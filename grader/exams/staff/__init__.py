"""The answers that staff mark or read themselves, and what they decide."""
