"""An answer sheet and the entries on it: how they are written, and how they are read."""
