PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN := .venv/$(BIN)
DEV := .venv-dev/$(BIN)

# Without bytecode, each of the many processes that the tests start would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test faults lint format bench bench-life bench-hangman bench-frigates

run: .venv/ready
	$(RUN)/fragata serve $(ARGS)

test: .venv-dev/ready $(if $(shell command -v npm),node_modules/ready)
	$(DEV)/python -m pytest -n 4 --dist worksteal $(ARGS)

faults: .venv-dev/ready
	$(DEV)/python -m pip install --quiet --editable ".[fuzz]"
	FAULTS=all $(DEV)/python -m pytest -s tests/faults tests/cluster/test_faults.py tests/games/life $(ARGS)

lint: .venv-dev/ready node_modules/ready
	$(DEV)/ruff check
	$(DEV)/ruff format --check
	$(DEV)/mypy
	$(DEV)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc

format: .venv-dev/ready node_modules/ready
	$(DEV)/ruff check --fix-only
	$(DEV)/ruff format
	npx biome check --write

bench: .venv-dev/ready
	$(DEV)/python -m tests.bench.server $(ARGS)

bench-life: .venv-dev/ready
	$(DEV)/python -m tests.bench.life
	$(DEV)/python -m tests.bench.life_rooms

bench-hangman bench-frigates: bench-%: .venv-dev/ready
	$(DEV)/python -m tests.bench.$*

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN)/python -m pip install --quiet --editable .
	@touch $@

# With UV=path/to/uv, as in CI, this takes seconds instead of over a minute.
.venv-dev/ready: pyproject.toml
ifdef UV
	$(UV) venv --quiet --allow-existing --seed --python $(PYTHON) .venv-dev
	$(UV) pip install --quiet --python .venv-dev --editable ".[dev]"
else
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python -m pip install --quiet --editable ".[dev]"
endif
	@touch $@

node_modules/ready: package-lock.json
	npm ci --silent
	@touch $@
