PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP_INSTALL)
KERNELS := $(sort $(shell find ext -name '*.pyx' -o -name '*.pxd' -o -name '*.h'))
CATALOGUES := $(wildcard board/locale/*/LC_MESSAGES/*.po)
WITH_SUPPORT := PYTHONPATH=tests/support $(BIN)/python
RELEASE := 2052fd4
# The folder that holds the release's `calcula`, for the benchmarks. Name another if it is built already.
export CALCULA_RELEASE ?= build/release/site
SIDE_BY_SIDE := --numprocesses auto --maxprocesses 4 --dist worksteal
BROWSER_TESTS := $(wildcard tests/app/service/test_page_*.py)
SITE_TESTS := tests/app/site
WITHOUT_BROWSER := $(addprefix --ignore=,$(BROWSER_TESTS) $(SITE_TESTS))
NODE_TOOLS := node_modules/.package-lock.json
# Building writes beside the sources, so any other build than the everyday one starts from a copy of them.
COPY_SOURCES_TO := tar -c --exclude='*.so' --exclude='*.mo' app board ext solver MANIFEST.in README.md \
	pyproject.toml setup.py | tar -x -C
MINIMUM := build/minimum
MINIMUM_INSTALL := $(MINIMUM)/bin/python $(PIP_INSTALL)
SITE_TOOLS := build/site/tools
WITH_SITE_TOOLS = PATH="$(CURDIR)/$(SITE_TOOLS)/bin:$$PATH"
MICROMAMBA ?= micromamba
SANITIZED := build/sanitize
SANITIZED_TESTS ?= tests/ext tests/solver/bots tests/solver/dingo
# Python is not built with the sanitizer, so its runtime is preloaded, with libstdc++ for C++ exceptions.
UNDER_SANITIZER = PYTHONPATH="$(CURDIR)/$(SANITIZED)/site" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)"

.PHONY: run serve site test test-page test-site test-all test-minimum lint docs messages bench train strength calibration ladder card-bots sanitize tighten clean

run: $(VENV)/.built
	$(BIN)/calcula best examples/midgame.txt

serve: $(VENV)/.with-serve
	$(BIN)/calcula serve $(ARGS)

site: $(SITE_TOOLS)/.installed
	$(WITH_SITE_TOOLS) PYTHONPATH=app/site $(SITE_TOOLS)/bin/python -P -m maker

test: $(VENV)/.with-test
	$(BIN)/pytest $(SIDE_BY_SIDE) -m "not slow" $(WITHOUT_BROWSER)

test-page: $(VENV)/.with-test $(NODE_TOOLS)
	$(BIN)/pytest $(SIDE_BY_SIDE) $(BROWSER_TESTS) $(ARGS)

test-site: $(VENV)/.with-test $(NODE_TOOLS) site
	$(BIN)/pytest $(SIDE_BY_SIDE) --site -m "not slow and not server" $(SITE_TESTS) $(BROWSER_TESTS) $(ARGS)

test-all: $(VENV)/.with-test $(NODE_TOOLS) site
	$(BIN)/pytest $(SIDE_BY_SIDE)

# calcula is installed from its sdist, which tests that too, and with the oldest build tools that it declares.
test-minimum: $(MINIMUM)/.installed
	rm -rf $(MINIMUM)/source && mkdir $(MINIMUM)/source
	$(COPY_SOURCES_TO) $(MINIMUM)/source
	cd $(MINIMUM)/source && ../bin/python -c 'import setuptools.build_meta as b; b.build_sdist("dist")' > /dev/null
	$(MINIMUM_INSTALL) --no-deps --no-build-isolation --force-reinstall $(MINIMUM)/source/dist/*.tar.gz
	$(MINIMUM)/bin/pytest $(SIDE_BY_SIDE) -m "not slow" $(WITHOUT_BROWSER) $(ARGS)

# cython-lint looks for pycodestyle on the PATH.
lint: $(VENV)/.with-lint $(NODE_TOOLS)
	node_modules/.bin/eslint app bench examples tests
	node_modules/.bin/tsc --project jsconfig.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter-out %.h,$(KERNELS))
	$(BIN)/python tests/support/layers.py
	rm -rf build/mypy && mkdir -p build/mypy/root build/mypy/parts/calcula
	ln -s ../../../app build/mypy/root/calcula
	ln -s ../../../../board ../../../../ext ../../../../solver build/mypy/parts/calcula
	$(BIN)/mypy

docs: $(VENV)/.with-test
	$(WITH_SUPPORT) -m manual

messages: $(VENV)/.with-test
	$(BIN)/python tests/support/catalogue.py

bench: $(VENV)/.with-bench site | $(CALCULA_RELEASE)
	$(BIN)/pytest bench $(ARGS)

# The batches are too small to gain from threads, and the other core plays.
train: $(VENV)/.built
	OPENBLAS_NUM_THREADS=1 $(BIN)/python bench/train.py $(ARGS)

strength: $(VENV)/.with-test | $(CALCULA_RELEASE)
	$(WITH_SUPPORT) bench/strength.py $(ARGS)

calibration: $(VENV)/.with-test
	$(WITH_SUPPORT) bench/calibration.py $(ARGS)

ladder: $(VENV)/.with-test
	$(WITH_SUPPORT) bench/ladder.py $(ARGS)

card-bots: $(VENV)/.with-test
	$(WITH_SUPPORT) bench/card_bots.py $(ARGS)

sanitize: $(VENV)/.with-test
	rm -rf $(SANITIZED) && mkdir -p $(SANITIZED)/source
	$(COPY_SOURCES_TO) $(SANITIZED)/source
	CALCULA_SANITIZE=1 $(INSTALL) --no-deps --target $(SANITIZED)/site ./$(SANITIZED)/source
	$(UNDER_SANITIZER) $(BIN)/python -c 'import calcula.ext.api.search as s; assert "$(SANITIZED)" in s.__file__'
	$(UNDER_SANITIZER) $(BIN)/pytest $(SIDE_BY_SIDE) -m "not slow" --capture=sys $(SANITIZED_TESTS)

tighten: $(VENV)/.with-test
	$(INSTALL) setuptools Cython
	$(WITH_SUPPORT) tests/ext/tighten.py $(ARGS)

clean:
	rm -rf build dist *.egg-info $(CATALOGUES:.po=.mo) $(VENV)/.built
	find ext -name '*.so' -delete

# Built once, from the repository's history. It gets its name last, so that a failed build is not kept.
build/release/site: | $(BIN)/python
	@echo "Compiling release $(RELEASE) into $@; this takes a minute or two."
	rm -rf $(@D) && mkdir -p $(@D)/source
	git archive --output $(@D)/source.tar $(RELEASE)
	tar -x -f $(@D)/source.tar -C $(@D)/source
	$(INSTALL) --no-deps --target $@.partial ./$(@D)/source
	mv $@.partial $@

# They only check the page, which needs no building.
$(NODE_TOOLS): package-lock.json
	npm ci --no-audit --no-fund --loglevel=error

$(SITE_TOOLS)/.installed: $(wildcard app/site/tools/*)
	@command -v $(MICROMAMBA) > /dev/null || { echo "make site fetches its compiler with micromamba, which is" \
		"not on the PATH. Install it from https://mamba.readthedocs.io, or add MICROMAMBA=its/path" >&2; exit 1; }
	@echo "Fetching the site's tools into $(@D); they take 2 GB."
	rm -rf build/site
	$(MICROMAMBA) create --yes --quiet --prefix $(CURDIR)/$(@D) --file app/site/tools/environment.yml
	$(@D)/bin/python tests/support/requirements.py build > $(@D)/build.txt
	$(@D)/bin/python $(PIP_INSTALL) --requirement $(@D)/build.txt
	$(@D)/bin/python $(PIP_INSTALL) --no-deps --no-compile --target $(@D)/libraries -r app/site/tools/libraries.txt
	cp app/site/tools/package*.json $(@D)
	cd $(@D) && $(WITH_SITE_TOOLS) npm ci --no-audit --no-fund --loglevel=error
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "calcula needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: pyproject.toml setup.py $(KERNELS) $(CATALOGUES) | $(BIN)/python
	@echo "Installing into $(VENV) and compiling the kernel; this takes a minute or two."
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q app board ext solver
	touch $@

$(VENV)/.with-%: $(VENV)/.built
	$(BIN)/python tests/support/requirements.py $* > $@.txt
	$(INSTALL) --requirement $@.txt
	touch $@

$(MINIMUM)/.installed: pyproject.toml | $(BIN)/python
	rm -rf $(@D)
	$(BIN)/python -m venv $(@D)
	$(BIN)/python tests/support/requirements.py test --lowest > $(@D)/requirements.txt
	$(MINIMUM_INSTALL) --no-compile --requirement $(@D)/requirements.txt
	touch $@
