PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint requirements.lock
DATA ?= ../shared

.PHONY: demo test lint quality cluster-check

demo: .venv/.installed
	@exec $(BIN)/facetwire demo

test: .venv/.installed-dev
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quality: .venv/.installed
	$(BIN)/python -m benchmarks.quality $(DATA)

cluster-check: .venv/.installed
	$(BIN)/python -m tests.cluster_check

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("Facetwire needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.12 demo")'
	@$(PYTHON) -c 'import platform as p, sys; sys.platform != "darwin" or (p.machine() == "arm64" and int(p.mac_ver()[0].split(".")[0]) >= 14) or sys.exit("On a Mac, Facetwire needs Apple silicon and macOS 14 or later.")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch .venv/.installed $@
