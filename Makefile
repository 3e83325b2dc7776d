PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data
TEXT ?= $(DATA)/gold/kwdlc.tar.xz

.PHONY: run test lint benchmark model

run: .venv/.analysis
	echo 'きのうは がっこうから かえって、おかあさんとけーきをたべました。' | $(BIN)/hiragana-ma analyze

test: .venv/.development
	$(BIN)/pytest

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.development
	$(BIN)/python benchmarks/speed.py $(TEXT)

model: .venv/.development
	$(BIN)/hiragana-ma train experiments/default.toml --data $(DATA) --force -o hiragana_ma/models/default.npz

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.analysis: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
