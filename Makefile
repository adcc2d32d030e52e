# Needs only Python 3.11+ and make. uv goes into .tools, and the locked dependencies into .venv.
PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .tools/bin/uv
# The solver is compiled, which needs a 64-bit Python with its headers. If PYTHON is not one, uv finds or fetches another.
path_or_error = $(if $(filter /%,$(firstword $1)),$1,$(error $1))
RUN = $(UV) run --frozen --python "$(call path_or_error,$(shell .tools/bin/python -m builder.python $(UV)))"

.PHONY: run build test quick lint generate languages test-packages

run: $(UV)
	$(RUN) --no-dev klondike serve $(ARGS)

# The other targets do this too: install the dependencies, and compile the solver.
build: $(UV)
	$(RUN) klondike --version

# The tests start many processes, which take three times as long to start without cached bytecode.
test quick: export PYTHONDONTWRITEBYTECODE :=
test: $(UV) test-packages
	$(RUN) pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

# The engine, and the API in one process on SQLite.
quick: $(UV) test-packages
	$(RUN) pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

# Needs Node.js too.
lint: $(UV) node_modules
	$(UV) lock --check --python .tools/bin/python
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python -m tests.operations.promises --check
	npm run lint

# After a change to the API.
generate: $(UV) node_modules
	$(RUN) python -m tests.operations.promises
	npm run generate

# After a change to a sentence. It lists what is left to translate.
languages: $(UV)
	$(RUN) python -m app.languages.update $(ARGS)

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Klondike needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv --clear .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

# Without Node.js or these packages, the tests that need them are skipped, and say why.
test-packages:
	-@if command -v npm >/dev/null; then $(MAKE) --silent node_modules; fi

node_modules: package-lock.json
	npm ci
	touch $@
