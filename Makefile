PYTHON ?= python3
BIN := .venv/bin
SCRATCH := build/constraints
RESOLVE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --only-binary :all:

.PHONY: run test test-all lint bench constraints resolves plotly

run: .venv/run.stamp
	$(BIN)/streamlit run app.py $(FLAGS)

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not browser and not slow" $(FLAGS)

# Each file of browser tests stays with one worker, so that its browser and servers start once.
test-all: .venv/dev.stamp
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not browser" $(FLAGS)
	$(BIN)/python -m pytest -n auto --maxprocesses 2 --dist loadfile -m browser $(FLAGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(FLAGS)

# Writes down the newest versions that the ranges allow, with markers where Pythons or systems need different ones.
constraints: | .venv/dev.stamp
	mkdir -p $(SCRATCH)
	cp requirements.txt requirements-dev.txt $(SCRATCH)
	echo "# The tested versions, written by make constraints. See docs/development.md." > $(SCRATCH)/constraints.txt
	$(RESOLVE) --no-header --no-annotate $(SCRATCH)/requirements-dev.txt > $(SCRATCH)/pins.txt
	cat $(SCRATCH)/constraints.txt $(SCRATCH)/pins.txt > constraints.txt
	rm -r $(SCRATCH)

# Asks the package index whether the pinned versions install from wheels on every supported Python and system.
resolves: .venv/dev.stamp
	$(RESOLVE) --format pylock.toml requirements.txt | $(BIN)/python .ci/wheels.py

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev.stamp: requirements.txt requirements-dev.txt constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

# The charts need only plotly.js's smallest bundle, which is kept in the repository so that users need no Node.
plotly:
	npm pack --silent plotly.js-basic-dist-min
	tar -xzf plotly.js-basic-dist-min-*.tgz -C mapmle_ui/charts/plotly --strip-components=1 package/LICENSE package/plotly-basic.min.js
	rm plotly.js-basic-dist-min-*.tgz
