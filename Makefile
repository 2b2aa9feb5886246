PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNELS := $(wildcard $(foreach kind,pyx pxd h,ext/*.$(kind) ext/*/*.$(kind)))
SIDE_BY_SIDE := --numprocesses auto --maxprocesses 4 --dist loadfile
SANITIZED := build/sanitize
# Python is not built with the sanitizer, so its runtime is preloaded, with libstdc++ for C++ exceptions.
UNDER_SANITIZER = PYTHONPATH="$(CURDIR)/$(SANITIZED)/site" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)"

.PHONY: run serve test test-all lint bench fit strength sanitize tighten clean

run: $(VENV)/.built
	$(BIN)/calcula best examples/midgame.txt

serve: $(VENV)/.with-serve
	$(BIN)/calcula serve $(ARGS)

test: $(VENV)/.with-test
	$(BIN)/pytest $(SIDE_BY_SIDE) -m "not slow"

test-all: $(VENV)/.with-test
	$(BIN)/pytest $(SIDE_BY_SIDE)

# cython-lint looks for pycodestyle on the PATH.
lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter-out %.h,$(KERNELS))
	rm -rf build/mypy && mkdir -p build/mypy/root build/mypy/parts/calcula
	ln -s ../../../app build/mypy/root/calcula
	ln -s ../../../../board ../../../../ext ../../../../solver build/mypy/parts/calcula
	$(BIN)/mypy

bench: $(VENV)/.with-bench
	$(BIN)/pytest bench $(ARGS)

fit: $(VENV)/.built
	$(BIN)/python bench/fit_equity.py $(ARGS)

strength: $(VENV)/.built
	$(BIN)/python bench/strength.py $(ARGS)

# Built from a copy of the sources, so that the everyday build is neither reused nor replaced.
sanitize: $(VENV)/.with-test
	rm -rf $(SANITIZED) && mkdir -p $(SANITIZED)/source
	tar -c --exclude='*.so' app board ext solver MANIFEST.in README.md pyproject.toml setup.py \
		| tar -x -C $(SANITIZED)/source
	CALCULA_SANITIZE=1 $(INSTALL) --no-deps --target $(SANITIZED)/site ./$(SANITIZED)/source
	$(UNDER_SANITIZER) $(BIN)/python -c 'import calcula.ext.api.search as s; assert "$(SANITIZED)" in s.__file__'
	$(UNDER_SANITIZER) $(BIN)/pytest tests/kernel tests/bots tests/dingo -m "not slow" --capture=sys

tighten: $(VENV)/.with-test
	$(INSTALL) setuptools Cython
	$(BIN)/python tests/kernel/tighten.py

clean:
	rm -rf build dist *.egg-info ext/*.so ext/*/*.so $(VENV)/.built

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "calcula needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: pyproject.toml setup.py $(KERNELS) | $(BIN)/python
	@echo "Installing into $(VENV) and compiling the kernel; this takes a minute or two."
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q app board ext solver
	touch $@

# Installs an extra's packages alone: asking pip for .[extra] would compile the kernel again. So
# "calcula[a,b]" is spelt out here; pip would look for that name in a registry.
$(VENV)/.with-%: $(VENV)/.built
	@$(BIN)/python -c 'import tomllib; \
		extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
		spelt = lambda name: [package for line in extras[name] for package in ( \
			sum(map(spelt, line[8:-1].split(",")), []) if line.startswith("calcula[") else [line])]; \
		print(*spelt("$*"), sep="\n")' > $@.txt
	$(INSTALL) --requirement $@.txt
	touch $@
