PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find hashlife analysis -name '*.pyx' -o -name '*.pxd' -o -name '*.h')
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint bench formal clean

demo: .venv/built
	$(BIN)/hashlife settle r-pentomino

test: .venv/built-with-tools
	$(BIN)/pytest -q -n 2

lint: .venv/built-with-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python .ci/check_types_and_imports.py

bench: .venv/built
	$(INSTALL) --editable '.[bench]'
	$(BIN)/python benchmarks/jumps.py

formal:
	analysis/formal/build

clean:
	rm -rf .venv .lean analysis/formal/.lake build dist *.egg-info
	find hashlife analysis -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: pyproject.toml setup.py $(COMPILED) | $(BIN)/python
	@echo "Building the engine, which takes a minute or two."
	$(INSTALL) --editable .
	touch $@

.venv/built-with-tools: pyproject.toml setup.py $(COMPILED) | $(BIN)/python
	@echo "Building the engine and installing the test tools."
	$(INSTALL) --editable '.[dev,plot,cluster]'
	touch .venv/built $@
