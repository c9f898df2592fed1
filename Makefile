PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Each of these needs more than Python and Redis, or takes minutes, so it has a target of its own.
SLOW_SUITES := browser proxy failover deploy chaos contract install released server clients backup fairness/test_command.py
WITHOUT_SLOW_SUITES := $(addprefix --ignore=tests/,$(SLOW_SUITES))

.PHONY: help run test test-realtime lint format openapi check-openapi lock redis clean
.DEFAULT_GOAL := help
# Many images set it, and then each of the processes that the tests start compiles the package afresh.
unexport PYTHONDONTWRITEBYTECODE

help: ## List the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 18

run: $(VENV)/.runtime ## Serve on 127.0.0.1:8000, with a private Redis unless REDIS_URL is set
	@STAMMTISCH_DATA_DIR="$${STAMMTISCH_DATA_DIR:-.data}" exec $(BIN)/stammtisch serve

test: $(VENV)/.test redis ## Run the tests, on Redis servers that they start themselves
	$(BIN)/pytest -n 2 --dist worksteal -m "not realtime" $(WITHOUT_SLOW_SUITES)

# They mostly sleep, so there are more workers than cores.
test-realtime: $(VENV)/.test redis ## Run the tests that wait on a real clock
	$(BIN)/pytest -n 4 -m realtime $(WITHOUT_SLOW_SUITES)

lint: $(VENV)/.dev ## ruff, mypy and the import contracts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev ## Format the code
	$(BIN)/ruff check --fix --select I .
	$(BIN)/ruff format .

CLIENT_TYPES := service/stammtisch/client/types.py
openapi: $(VENV)/.runtime ## Write openapi/openapi.json from the code, and the Python client's types from that
	$(BIN)/stammtisch openapi > openapi/openapi.json.new
	mv openapi/openapi.json.new openapi/openapi.json
	$(BIN)/python tools/contract/client_types.py > $(CLIENT_TYPES)

check-openapi: $(VENV)/.runtime ## Fail if either is stale
	@$(BIN)/stammtisch openapi | diff -u openapi/openapi.json - || { echo "Stale: run make openapi" >&2; exit 1; }
	@$(BIN)/python tools/contract/client_types.py | diff -u $(CLIENT_TYPES) - || { echo "Stale: run make openapi" >&2; exit 1; }

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock: $(VENV)/.dev ## Lock the dependencies of pyproject.toml into requirements/
	$(COMPILE) pyproject.toml --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml --group test -c requirements/dev.txt -o requirements/test.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/runtime.txt

redis: $(VENV)/.runtime ## Find a Redis server program, or fetch one
	@$(BIN)/stammtisch find-redis

clean: ## Remove the environment and all that was built; saved games stay
	rm -rf $(VENV) .tools build dist

$(VENV)/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Stammtisch needs Python 3.11 or later: make PYTHON=python3.11 $(MAKECMDGOALS)" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.runtime: requirements/runtime.txt pyproject.toml $(VENV)/.made
	$(PIP) --require-hashes -r $<
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: requirements/%.txt $(VENV)/.runtime
	$(PIP) --require-hashes -r $<
	@touch $@

include $(sort $(wildcard make/*.mk))
