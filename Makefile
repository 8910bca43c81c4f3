# make run     start Balcão            make test    run the tests
# make demo    start with sample work  make lint    run the static checks
# make test-slow  run the long tests   make openapi refresh docs/openapi.yaml
# make models  fetch the local models now, which `make run` does in the background
#
# Options: PORT=8001, HOST=0.0.0.0, PYTHON=python3.12, and ARGS for pytest.

VENV := .venv
BIN := $(VENV)/bin
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(IS_RECENT)' 2>/dev/null && echo $$name && break; done)
# Not read from the environment, where some shells keep the machine's name in HOST.
HOST = 127.0.0.1
PORT ?= 8000
UP = exec $(BIN)/python manage.py up --host $(HOST) --port $(PORT)
OPENAPI = $(BIN)/python manage.py spectacular --lang en --settings tests.settings

BPMN := tests/consultor/bpmn
# Without npm, the tests that need the BPMN checkers skip.
BPMN_CHECKERS := $(if $(shell command -v npm),$(BPMN)/node_modules/.installed)

.PHONY: run demo models trained test test-slow lint openapi bench-rasa bench-scale

run: $(VENV)/requirements.installed
	@$(UP)

# The empty addresses keep sample work out of a database or broker named in .env.
demo: $(VENV)/requirements.installed
	@export BALCAO_DATA_DIR=.data-demo DATABASE_URL= CELERY_BROKER_URL=; $(UP) --demo

models: $(VENV)/requirements.installed
	@$(BIN)/python manage.py models

# A file's tests stay together, as some of them share a running server.
test: $(VENV)/requirements-dev.installed $(BPMN_CHECKERS)
	$(BIN)/python -m pytest -n 2 --dist loadfile -rs $(ARGS)

# One at a time, as they start servers of their own. The first run downloads the models.
test-slow: $(VENV)/requirements-dev.installed
	$(BIN)/python -m pytest -m slow -rs $(ARGS)

# After a change to gatte's or pachai's examples, or to how they are spelt.
trained: $(VENV)/requirements.installed
	rm -rf gatte/bot/reading/trained pachai/rules/trained
	data=$$(mktemp -d) && BALCAO_DATA_DIR=$$data BALCAO_MODELS=off $(BIN)/python manage.py train && \
		mkdir pachai/rules/trained && mv $$data/cache/cues-* pachai/rules/trained && \
		mv $$data/cache gatte/bot/reading/trained && rm -r $$data
	$(BIN)/python -c "from consultor.rules.listening import natures; natures.train()"

openapi: $(VENV)/requirements-dev.installed
	$(OPENAPI) --file docs/openapi.yaml

# The test settings keep the last checks away from your own database.
lint: $(VENV)/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python manage.py catalogue --check --settings tests.settings
	$(OPENAPI) | diff -u docs/openapi.yaml - || { echo "The API changed. Run: make openapi" >&2; exit 1; }

# Not part of CI. RASA_VENV and RASA_PYTHON are described in docs/benchmarks.md.
bench-rasa: $(VENV)/requirements-dev.installed
	@$(BIN)/python -m benchmarks.rasa $(ARGS)

# Not part of CI. It needs the programs of PostgreSQL and Redis, and starts its own servers.
bench-scale: $(VENV)/requirements-dev.installed
	@$(BIN)/python -m benchmarks.scale $(ARGS)

$(VENV)/%.installed: %.txt | $(BIN)/pip
	@echo "Installing $< into $(VENV). This takes a minute, once."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(BPMN)/node_modules/.installed: $(BPMN)/package.json
	cd $(BPMN) && npm install --include=dev --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@"$(PYTHON)" -c '$(IS_RECENT)' 2>/dev/null || { \
		echo "Balcão needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python" >&2; \
		exit 1; }
	"$(PYTHON)" -m venv $(VENV)
