PYTHON ?= python3
.DEFAULT_GOAL := help

# An active conda environment made from environment.yml takes the place of .venv.
ifeq ($(shell test -n "$$CONDA_PREFIX" && test -x "$$CONDA_PREFIX/bin/bayeslin" && echo yes),yes)
BIN := "$$CONDA_PREFIX/bin"
else
BIN := .venv/bin
RUNTIME := .venv/runtime.stamp
TOOLS := .venv/tools.stamp
SITE := .venv/site.stamp
endif
PY := $(BIN)/python

# A system may set LANGUAGE to a list such as en_US:en. That is ignored, but a typed value never is.
TRANSLATION := $(filter $(notdir $(wildcard bayeslin/locale/??)),$(LANGUAGE))
CHOSEN := $(if $(findstring command,$(origin LANGUAGE)),$(LANGUAGE),$(TRANSLATION))
IN_LANGUAGE := $(if $(CHOSEN),--language "$(CHOSEN)")
FIGURES := figures$(addprefix -,$(TRANSLATION))
MENUS := $(if $(RUNTIME),$(TRANSLATION:%=.venv/menus-%.stamp))

.PHONY: help lab class site serve figures gif notebooks test test-lab test-web quick lint fresh bench setup lock

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile
	@echo "Add LANGUAGE=zh to lab, class or figures for Chinese."

lab: $(RUNTIME) $(MENUS) ## Open your own copy of the lessons, in bayeslin-lessons/
	$(PY) -m bayeslin lab $(IN_LANGUAGE)

class: $(RUNTIME) ## Serve the classroom view alone, for a projector
	$(PY) -m bayeslin classroom $(IN_LANGUAGE)

site: $(SITE) ## Build the web book in site/; PYODIDE= names another source of Pyodide
	$(PY) -m tools.site $(if $(PYODIDE),--pyodide "$(PYODIDE)")

serve: ## Show site/ at http://127.0.0.1:8000
	@test -f site/index.html || { echo "There is no site yet: run make site"; exit 1; }
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory site $(or $(PORT),8000)

figures: $(RUNTIME) ## Redraw every PNG in figures/
	$(PY) -m bayeslin figures --out $(FIGURES) $(IN_LANGUAGE)
	$(PY) -m bayeslin figures --book --out $(FIGURES)/prml $(IN_LANGUAGE)

gif: $(RUNTIME) ## Redraw the README's animation
	$(PY) -m tools.gif

notebooks: $(RUNTIME) ## Run the notebooks and store their outputs
	$(PY) -m tools.notebooks

test: $(TOOLS) ## Run the tests that need no browser, and strict nbval on every notebook
	OPENBLAS_NUM_THREADS=1 $(PY) -m pytest --ignore tests/in_browser --nbval --nbval-current-env -n 2 --dist loadgroup --no-loadscope-reorder

test-lab: $(TOOLS) ## Drive JupyterLab and the classroom in Chromium
	OPENBLAS_NUM_THREADS=1 $(PY) -m pytest tests/in_browser

test-web: $(TOOLS) ## Build the web book and drive it in Chromium
	$(MAKE) site
	$(PY) -m pytest tests/site -n 2 --dist loadfile

quick: $(TOOLS) ## Run the tests that need no browser or kernel
	OPENBLAS_NUM_THREADS=1 $(PY) -m pytest tests --ignore tests/in_browser --ignore tests/problem_sets/test_nbgrader.py -p no:nbval -n 2 --dist worksteal

lint: $(TOOLS) ## Run ruff, mypy, the import rules and the check of the translations
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	$(BIN)/lint-imports
	$(PY) -m tools.translation check

fresh: $(RUNTIME) ## Fail if a committed figure or notebook output is stale
	$(PY) -m tools.fresh

bench: $(TOOLS) ## Measure accuracy and speed beside their peers
	$(PY) -m benchmarks.core
	$(PY) -m benchmarks.fit
	$(PY) -m benchmarks.latency
	$(MAKE) site
	$(PY) -m benchmarks.web

setup: $(TOOLS) ## Build .venv from the lock file, with the test tools

lock: ## Resolve requirements.lock again (needs uv)
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--fork-strategy requires-python --no-header --no-annotate --quiet -o requirements.lock

.venv/runtime.stamp: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit("bayeslin needs Python 3.11 or newer: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	$(PY) -m pip install --constraint requirements.lock --editable .
	@touch $@

.venv/tools.stamp: .venv/runtime.stamp
	$(PY) -m pip install --constraint requirements.lock --editable '.[test]'
	@touch $@

.venv/menus-%.stamp: .venv/runtime.stamp
	$(PY) -m pip install --constraint requirements.lock --editable '.[$*]'
	@touch $@

.venv/site.stamp: .venv/runtime.stamp
	$(PY) -m pip install --constraint requirements.lock --editable '.[site]'
	@touch $@
