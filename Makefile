PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
INSTALLED_DEV := .venv/.installed-dev
PIP_OPTIONS := --quiet --constraint constraints.txt $(PIP_EXTRA)

.PHONY: demo test lint bench installed

demo: $(INSTALLED)
	$(BIN)/grader demo --out demo

test: $(INSTALLED_DEV)
	$(BIN)/pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder

lint: $(INSTALLED_DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

installed:
	PYTHON=$(PYTHON) .ci/installed

bench: $(INSTALLED_DEV)
	$(BIN)/python benchmarks/class_speed.py
	$(BIN)/python benchmarks/gradebook_speed.py
	$(BIN)/python benchmarks/course_speed.py
	$(BIN)/python benchmarks/exam_speed.py
	$(BIN)/python benchmarks/local_speed.py
	$(BIN)/python benchmarks/kernel_fairness.py

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install $(PIP_OPTIONS) --editable '.[torch,pdf]'
	touch $@

$(INSTALLED_DEV): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install $(PIP_OPTIONS) --editable '.[torch,pdf,dask,dev]'
	touch $@ $(INSTALLED)
