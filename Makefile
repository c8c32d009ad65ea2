NEW_ENOUGH := -c "import sys; sys.exit(sys.version_info < (3, 11))" >/dev/null 2>&1
# The python3 that comes with macOS is too old, and a newer one is often installed beside it.
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python py; do \
  $$name $(NEW_ENOUGH) && echo $$name && exit; done; echo python3)
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN := .venv/$(BIN)
DEV := .venv-dev/$(BIN)

# Without bytecode, each of the many processes that the tests start would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-oldest faults lint format bench bench-life bench-hangman bench-frigates bench-melee bench-bots

run: .venv/ready
	$(RUN)/fragata serve $(ARGS)

# More workers than cores, because many tests wait for other processes. See tests/support/order.py.
PYTEST := python -m pytest -n 6 --dist worksteal
AXE := $(if $(shell command -v npm),node_modules/ready)

test: .venv-dev/ready $(AXE)
	$(DEV)/$(PYTEST) $(ARGS)

test-oldest: .venv-oldest/ready $(AXE)
	.venv-oldest/$(BIN)/$(PYTEST) $(ARGS)

faults: .venv-dev/ready
	$(DEV)/python -m pip install --quiet --editable ".[fuzz]"
	FAULTS=all $(DEV)/python -m pytest -s tests/faults tests/cluster/test_faults.py tests/games/life $(ARGS)

lint: .venv-dev/ready node_modules/ready
	$(DEV)/ruff check
	$(DEV)/ruff format --check
	$(DEV)/mypy
	$(DEV)/lint-imports
	$(DEV)/python scripts/wire_types.py --check
	npx biome ci --error-on-warnings
	npx tsc

format: .venv-dev/ready node_modules/ready
	$(DEV)/ruff check --fix-only
	$(DEV)/ruff format
	$(DEV)/python scripts/wire_types.py
	npx biome check --write

bench: .venv-dev/ready
	$(DEV)/python -m tests.bench.server $(ARGS)

bench-life: .venv-dev/ready
	$(DEV)/python -m tests.bench.life
	$(DEV)/python -m tests.bench.life_plane
	$(DEV)/python -m tests.bench.life_rooms

bench-hangman bench-frigates bench-melee bench-bots: bench-%: .venv-dev/ready
	$(DEV)/python -m tests.bench.$* $(ARGS)

# Makes the environment $(1) anew, unless it has pip and a Python that is new enough.
define environment
@$(1)/$(BIN)/python $(NEW_ENOUGH) && $(1)/$(BIN)/python -m pip --version >/dev/null 2>&1 || { \
  $(PYTHON) $(NEW_ENOUGH) || { \
    echo "Fragata needs Python 3.11 or later: install it from python.org, or name it with PYTHON=/its/path." >&2; exit 1; }; \
  $(if $(UV),$(UV) venv --quiet --clear --seed --python $(PYTHON),$(PYTHON) -m venv --clear) $(1); }
endef
# With UV=path/to/uv, as in CI, this takes seconds instead of over a minute.
install = $(if $(UV),$(UV) pip install --python $(1),$(1)/$(BIN)/python -m pip install) --quiet

.venv/ready: pyproject.toml
	$(call environment,.venv)
	$(call install,.venv) --editable .
	@touch $@

.venv-dev/ready: pyproject.toml
	$(call environment,.venv-dev)
	$(call install,.venv-dev) --editable ".[dev]"
	@$(call install,.venv-dev) --only-binary numba --only-binary llvmlite --editable ".[fast]" 2>/dev/null || \
	  echo "numba has no wheel for this Python, so its tests will be skipped."
	@touch $@

# Only uv can choose the lowest versions, and some of those have no wheel for a later Python.
.venv-oldest/ready: .venv-dev/ready
	$(if $(UV),,$(call install,.venv-dev) uv)
	$(or $(UV),$(DEV)/uv) venv --quiet --clear --seed --python 3.11 .venv-oldest
	$(or $(UV),$(DEV)/uv) pip install --quiet --python .venv-oldest --resolution lowest-direct --editable ".[dev,cluster,fast]"
	@touch $@

node_modules/ready: package-lock.json
	npm ci --silent
	@touch $@
