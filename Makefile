export PYTHON := $(CURDIR)/.venv/bin/python
BIN := .venv/bin
UV := sh scripts/uv
NPM := sh scripts/npm --prefix frontend
# Sandboxes cannot write bytecode, so without this each one would compile pandas again.
PIP_INSTALL := $(UV) pip install --quiet --compile-bytecode --python $(BIN)/python
PIN := $(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
PAGE_SOURCES := $(shell find frontend -name node_modules -prune -o -name dist -prune -o -type f -print)
SKILL_SCRIPTS := $(wildcard skills/*/scripts patterns/*/scripts)
# On two cores, a third worker runs while the others wait. tests/conftest.py sets the order.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
PAGE_TESTS := tests/browser tests/test_wheel.py
# With these, `make test` would take over ten minutes on two cores.
LONG_TESTS := tests/authoring tests/cli

.PHONY: run demo install ocr sandbox engines test test-long test-page test-containers lint benchmark benchmark-chat benchmark-documents benchmark-import benchmark-routing benchmark-rules benchmark-skills benchmark-workflows benchmark-containers pin

run: install
	@$(BIN)/dabhand serve

demo: .venv/installed sandbox
	@$(BIN)/dabhand demo --out build/demo

install: .venv/installed frontend/dist/index.html sandbox
	@$(BIN)/python -m compileall -q backend

ocr: .venv/installed-ocr

# The page opens without one and says what to install, so a failure here stops nothing.
sandbox:
	@[ "$$(uname)" != Linux ] || sh scripts/need bwrap bubblewrap || true

test: install .venv/installed-dev
	@sh scripts/need bwrap bubblewrap
	@sh scripts/need git git
	$(NPM) test
	$(PYTEST) $(addprefix --ignore ,$(PAGE_TESTS) $(LONG_TESTS))

test-long: install .venv/installed-dev
	@sh scripts/need bwrap bubblewrap
	@sh scripts/need git git
	$(PYTEST) $(LONG_TESTS)

test-page: install .venv/installed-dev
	@sh scripts/need bwrap bubblewrap
	@sh scripts/need git git
	@sh scripts/need-chromium
	$(PYTEST) $(PAGE_TESTS)

# The tests start engines of their own, which takes root, and stop them again.
test-containers: install .venv/installed-dev engines
	@sh scripts/compose version
	$(BIN)/pytest tests/sandbox/conformance tests/containers --backends docker,gvisor,podman \
		--junitxml build/test-containers.xml

engines:
	@sh scripts/need dockerd docker.io
	@sh scripts/need docker docker-cli
	@sh scripts/need ip iproute2
	@sh scripts/need podman "podman netavark aardvark-dns"
	@for program in iptables runc runsc mmdebstrap; do \
		sh scripts/need $$program $$program || exit; \
	done

lint: .venv/installed-dev frontend/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy backend scripts benchmarks hatch_build.py
	for scripts in $(SKILL_SCRIPTS); do $(BIN)/mypy $$scripts || exit; done
	$(NPM) run check

benchmark: .venv/installed sandbox
	$(BIN)/python benchmarks/run_python.py

benchmark-chat: .venv/installed sandbox
	$(BIN)/python benchmarks/chat.py

benchmark-workflows: .venv/installed sandbox
	$(BIN)/python benchmarks/workflows.py

benchmark-documents: .venv/installed sandbox
	$(BIN)/python benchmarks/documents.py

benchmark-import: .venv/installed sandbox
	$(BIN)/python benchmarks/importing.py

benchmark-routing: .venv/installed sandbox
	$(BIN)/python benchmarks/routing.py $(if $(SKILLS),"$(SKILLS)")

benchmark-rules: .venv/installed-dev
	$(BIN)/python -m benchmarks.reports

benchmark-skills: .venv/installed
	$(BIN)/python benchmarks/community_skills.py "$(SKILLS)"

benchmark-containers: .venv/installed-dev sandbox engines
	$(BIN)/python -m tests.harness.with_engines \
		$(BIN)/python benchmarks/back_ends.py --image dabhand-test-sandbox

pin:
	$(PIN) pyproject.toml --output-file requirements/run.txt
	$(PIN) --group dev --constraint requirements/run.txt --output-file requirements/dev.txt
	$(PIN) --group sandbox --constraint requirements/run.txt --output-file sandbox-images/python/requirements.txt
	$(PIN) --group ocr --constraint requirements/run.txt --output-file sandbox-images/python/ocr.txt

.venv/installed: pyproject.toml requirements/run.txt
	@echo "Installing Dabhand's Python packages"
	@[ -x $(BIN)/python ] || $(UV) venv --quiet --python ">=3.11,<3.14" .venv
	@$(PIP_INSTALL) --requirement requirements/run.txt --editable .
	@sh scripts/has-node || $(PIP_INSTALL) --requirement requirements/node.txt
	@touch $@

.venv/installed-ocr: .venv/installed sandbox-images/python/ocr.txt
	@$(PIP_INSTALL) --requirement sandbox-images/python/ocr.txt
	@touch $@

.venv/installed-dev: .venv/installed-ocr requirements/dev.txt
	@$(PIP_INSTALL) --requirement requirements/dev.txt
	@touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json | .venv/installed
	@echo "Installing the page's packages"
	@$(NPM) ci --no-audit --no-fund --no-update-notifier --loglevel error

frontend/dist/index.html: frontend/node_modules/.package-lock.json $(PAGE_SOURCES)
	@echo "Building the page"
	@$(NPM) run --silent build -- --logLevel warn
