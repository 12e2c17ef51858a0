# Each target sets up all that it needs in .venv. Choose another Python with PYTHON=python3.13.
PYTHON ?= python3
BIN := .venv/bin
LOWEST ?= .venv/lowest
QUICK := $(addprefix tests/labgames/,class_games designs games stage storage) tests/samples \
	$(addprefix tests/balance/,test_stats.py targets/test_sentences.py)
# The tests fill both cores already, so a simulation's own processes and threads would only cost time.
PYTEST := LABGAMES_QUIET=1 LOKY_MAX_CPU_COUNT=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
	$(BIN)/pytest --dist loadgroup --no-loadscope-reorder
PIP_INSTALL := pip install --quiet --constraint constraints.txt
# Each module is compiled to bytecode when it is first imported, and not again by every test process.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab quick test pytest lint types check lowest installs soak bench notebooks pins

lab: .venv/.lab
	$(BIN)/labgames lab $(ARGS)

# Lint, and the tests of rules, designs and files that need no compiler or browser.
quick: lint
	$(PYTEST) -n 2 -q -rfE --no-compiling --ignore-glob="*/test_view.py" $(QUICK)

test: lint
	$(MAKE) -j 2 pytest types

# The browser tests spend much of their time waiting, so they get a third process.
pytest: prepare-games prepare-pages prepare-imports
	$(PYTEST) -n 3 --nbval --nbval-current-env tests notebooks

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types: .venv/.dev
	$(BIN)/mypy

# Each test process would otherwise compile the same modules to bytecode.
prepare-imports: .venv/.dev
	$(PYTEST) --collect-only -qq tests >/dev/null

prepare-%: .venv/.dev
	LABGAMES_QUIET=1 $(BIN)/python -m tests.prepare $*

# Every balanced and friendly preset must meet the targets that it states.
check: .venv/.lab
	for game in $$($(BIN)/python -c 'import labgames; print(*labgames.list_games())'); do \
		LABGAMES_QUIET=1 $(BIN)/balance check $$game || exit 1; \
		LABGAMES_QUIET=1 $(BIN)/balance check $$game --design friendly --runs 2000 || exit 1; \
	done

# The tests again, in an environment with the oldest version that we allow of each dependency.
lowest: .venv/.dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile pyproject.toml --extra dask --resolution lowest-direct --quiet \
		--python $(LOWEST) --output-file $(LOWEST)/pins.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(LOWEST)/pins.txt --editable '.[dev]'
	LABGAMES_QUIET=1 $(LOWEST)/bin/python -m pytest -n 2 --dist loadgroup $(or $(ARGS),tests)

installs: .venv/.dev
	$(BIN)/python -m tests.install $(ARGS)

soak: .venv/.dev
	$(BIN)/python -m tests.soak $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

# Run the balance notebooks again and keep their outputs, after a change that moves their numbers.
notebooks: .venv/.dev
	$(BIN)/python tools/refresh_notebooks.py

pins: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "labgames needs Python 3.11 or later. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.lab: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes a minute or two."
	$(BIN)/python -m $(PIP_INSTALL) --editable .
	@$(BIN)/python -m compileall -q balance labgames
	@touch $@

# uv takes a fraction of pip's time. `make lab` keeps to pip, which knows the user's own index.
.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m $(PIP_INSTALL) uv
	$(BIN)/uv $(PIP_INSTALL) --system-certs --python $(BIN)/python --editable '.[dev]'
	@touch .venv/.lab $@
