PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m uv pip install --quiet --compile-bytecode --python $(BIN)/python

.PHONY: demo test test-services test-the-rest benchmarks chromium

demo: .venv/installed
	$(BIN)/lexigraph demo

test: .venv/installed-dev chromium
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MAKE) --no-print-directory --jobs=2 test-services test-the-rest

# Two halves at once, since each often waits for its Neo4j.
test-services:
	$(BIN)/pytest tests/services

test-the-rest:
	$(BIN)/pytest --ignore=tests/services

benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks $(CASES)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q lexigraph
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --group dev
	$(filter-out --compile-bytecode,$(INSTALL)) --requirements pyproject.toml --extra parser
	touch $@

# The pages are tested in the system's Chromium. Where it cannot be installed, those tests skip.
chromium:
	@if ! command -v chromium >/dev/null && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; \
	then apt-get update -qq && apt-get install -y -qq chromium >/dev/null; fi

docker/.env:
	umask 077 && $(PYTHON) -c "import secrets; p = secrets.token_hex(24); \
	print(f'NEO4J_PASSWORD={p}\nNEO4J_AUTH=neo4j/{p}')" > $@
