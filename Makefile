PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test lint docs bench pins

site: .venv/installed
	$(BIN)/dipstats build --demo

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --quiet

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python tools/commands.py

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'dipstats needs Python 3.11 or later: try make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@ .venv/installed

# Pins whatever is installed in .venv. Upgrade there first, and run the tests.
pins: .venv/installed-dev .venv/installed-bench
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
