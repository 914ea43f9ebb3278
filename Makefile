PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo lint test

demo: .venv/.installed
	$(BIN)/gamemaster demo $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/gamemaster-nim/gamemaster_nim
	$(BIN)/lint-imports

# The tests start hundreds of processes, which may be forbidden to write bytecode themselves.
test: lint
	$(BIN)/python -m compileall -q gamemaster tests/support
	$(BIN)/pytest -q -n auto $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed
