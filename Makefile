PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
DEV_INSTALLED := .venv/.dev-installed
# Bytecode is written on first import instead, which saves a third of the environment's size.
unexport PYTHONDONTWRITEBYTECODE
PIP_INSTALL := $(BIN)/pip install --quiet --no-compile --only-binary :all: --constraint constraints.txt

.PHONY: site test bench lint browser clean versions

site: $(INSTALLED)
	$(BIN)/fitline build

test: lint browser
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder
	$(BIN)/python tests/mutation/run.py --every 3

# `make bench ONLY="builds serve"` runs just those sections.
bench: browser
	$(BIN)/python -m benchmarks $(ONLY)

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome check --error-on-warnings
	npx tsc

# The tests drive Chromium through Playwright, and Firefox through Selenium.
browser: $(DEV_INSTALLED)
	@if command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ]; then apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell; \
	else $(BIN)/playwright install chromium; fi
	@if command -v firefox-esr >/dev/null || command -v firefox >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ]; then apt-get update -qq && apt-get install -y -qq firefox-esr; fi
	@if [ ! -e .venv/geckodriver ] && command -v micromamba >/dev/null; then \
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv/geckodriver --channel conda-forge geckodriver; fi

versions:
	@tools/check-versions.sh $(if $(wildcard $(BIN)/pip),$(BIN)/python,$(PYTHON))

$(INSTALLED): pyproject.toml constraints.txt package-lock.json hatch_build.py $(wildcard tools/*) src/fitline/typesetting/library.js | versions
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP_INSTALL) --editable .
	touch $@

$(DEV_INSTALLED): $(INSTALLED)
	$(PIP_INSTALL) --group dev
	npm ci --loglevel=error
	touch $@

clean:
	rm -rf site .cache
