# Each target installs what it needs into a local virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/pytest --quiet --numprocesses auto

.PHONY: help practice run test test-postgres test-install lint

help:
	@echo "make practice        try the bot in a browser, with no Discord token"
	@echo "make run             run the bot, with DISCORD_TOKEN from the environment or .env"
	@echo "make test            run the tests on SQLite; ARGS='-k fate' goes to pytest"
	@echo "make test-postgres   run them on a throw-away cluster (needs postgresql and pgbouncer)"
	@echo "make test-install    install from a wheel, a git URL and the Dockerfile's steps, and run"
	@echo "make lint            check style, types and the layers of imports"

practice: $(VENV)/.installed-practice
	$(BIN)/undercup practice $(ARGS)

run: $(VENV)/.installed-postgres
	$(BIN)/undercup run $(ARGS)

test: $(VENV)/.installed-dev
	$(PYTEST) $(ARGS)

test-postgres: $(VENV)/.installed-dev
	pg_virtualenv -t -i --encoding=UTF8 -o log_checkpoints=off sh -c \
	'"$$@" --postgres "postgresql://$$PGUSER:$$PGPASSWORD@127.0.0.1:$$PGPORT/postgres"' \
	- $(PYTEST) $(ARGS)

test-install: $(VENV)/.installed-dev
	$(PYTEST) -m install tests/hosting/test_install.py $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	"Undercup needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12 practice")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed-%: pyproject.toml constraints.txt $(wildcard bot/locales/catalogues/*.po) | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	@touch $@
