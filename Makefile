# Needs only Python 3.11+ and make: uv is installed into .uv, and fills .venv from uv.lock.
PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin
READY := .venv/.ready
SOURCE := rules readers web campaigns characters encounters adventures table searchers

.PHONY: run dev test check format bench screenshots wheel

run: $(READY) ## LAN=1 lets phones in; PORT=N picks the port
	@$(BIN)/python manage.py play $(if $(LAN),--lan) $(if $(PORT),--port $(PORT)) $(ARGS)

dev: $(READY) ## tracebacks, and a restart whenever code, a template or a static file changes
	@$(BIN)/watchfiles --filter default "$(BIN)/python manage.py runserver $(PORT)" \
		$(SOURCE) templates static

# Tests start many processes, which would each compile the source where bytecode is not written.
test: $(READY)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

check: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --quiet
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: $(READY)
	$(BIN)/ruff check --fix --quiet
	$(BIN)/ruff format

bench: $(READY)
	$(BIN)/python -m bench $(ARGS)

screenshots: $(READY)
	$(BIN)/python manage.py shell --no-imports --settings tests.settings \
		-c "from tests.browser import screenshots; screenshots.main()"

wheel: $(UV)
	$(UV) build --wheel

$(READY): pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --quiet --python $(PYTHON)
	@touch $@

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet --disable-pip-version-check "uv>=0.8,<1"
