# The first of these that is new enough makes .venv. `make run PYTHON=…` names another.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python3.15 python
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
IS_NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

# An install that never ended, whose Python has gone, or whose folder has moved, is made afresh.
IS_WHOLE := test -e .venv/installed && $(BIN)/python -I -c 'import oware_site' 2>/dev/null
ifneq ($(shell $(IS_WHOLE) && echo yes),yes)
.PHONY: .venv/pyvenv.cfg
endif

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

.venv/pyvenv.cfg:
	@for python in $(PYTHON); do \
		if "$$python" -c '$(IS_NEW_ENOUGH)' 2>/dev/null; then \
			echo "Installing into .venv, with $$("$$python" --version)."; \
			exec "$$python" -m venv --clear .venv; \
		fi; \
	done; \
	echo "Oware needs Python 3.11 or later, and found none as: $(PYTHON)." >&2; \
	echo "Install one from https://www.python.org/downloads/ and run this again." >&2; \
	exit 1

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable '.[dev]'
	touch $@

node_modules/.bin/tsc: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
