"""Grading on a Dask cluster. Only `connection`, `dispatch` and `seat` need the `dask` extra."""
