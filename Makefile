PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

# Without bytecode, every server that a test starts would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run lan share install test lint bench translations

run: install
	$(BIN)/oware serve $(ARGS)

lan: install
	$(BIN)/oware serve --host 0.0.0.0 $(ARGS)

share: install
	$(BIN)/oware serve --share $(ARGS)

install: .venv/installed

# The computer's workers lower their own priority, and would starve beside tests that did not.
# Compiling the search first spares every test server from doing it at once.
test: .venv/installed-dev
	tests/install-programs.sh
	$(BIN)/python -c "import engine.computer.player"
	nice -n 18 $(BIN)/pytest --numprocesses 5 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev node_modules/.bin/tsc
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	node_modules/.bin/tsc
	export OWARE_DATA_DIR=.venv/lint-data && $(BIN)/mypy && $(BIN)/oware makemigrations --check --dry-run
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

translations: install
	$(BIN)/python -m oware_site.catalogues $(ARGS)

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable '.[dev]'
	touch $@

node_modules/.bin/tsc: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
