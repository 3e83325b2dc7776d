PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data
TEXT ?= $(DATA)/gold/kwdlc.tar.xz
GOLD ?= $(DATA)/gold/ud-gsd/ja_gsd-ud-test.conllu.xz
# torch asks for large buffers at every step. It trains over a tenth faster if glibc keeps them.
KEEP_MEMORY := GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000

.PHONY: run test lint chain benchmark model writing-model neural-model jumandic-model experiments tolmachev yao

run: .venv/.analysis
	echo 'きのうは がっこうから かえって、おかあさんとけーきをたべました。' | $(BIN)/hiragana-ma analyze

test: .venv/.development
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

chain: .venv/.training
	$(BIN)/hiragana-ma train experiments/miniature.toml --data corpora/sample

benchmark: .venv/.benchmark
	$(BIN)/python benchmarks/speed.py $(TEXT)
	$(BIN)/python benchmarks/command.py $(TEXT)
	$(BIN)/python benchmarks/peers.py $(TEXT) $(GOLD) -o docs/peers.png
	$(BIN)/python benchmarks/learner.py $(TEXT)
	$(BIN)/python benchmarks/neural.py $(TEXT)
	$(BIN)/python benchmarks/jumandic.py $(TEXT)

model: .venv/.training
	$(BIN)/hiragana-ma train experiments/default.toml --data $(DATA) --force -o hiragana_ma/models/default.npz

writing-model: .venv/.training
	$(BIN)/hiragana-ma train experiments/writing.toml --data $(DATA) --force -o hiragana_ma/models/writing.npz

neural-model: .venv/.training
	$(BIN)/hiragana-ma train experiments/bilstm-crf.toml --data $(DATA) --force -o hiragana_ma/models/bilstm-crf.npz

jumandic-model: .venv/.training
	$(KEEP_MEMORY) $(BIN)/hiragana-ma train experiments/jumandic.toml --data $(DATA) --force -o hiragana_ma/models/jumandic.npz

experiments: .venv/.training
	for name in izutsu-komiya-open bilstm-crf; do \
		$(BIN)/hiragana-ma train experiments/$$name.toml --data $(DATA) || exit; \
		mkdir -p experiments/results/$$name; \
		cp $(addprefix runs/$$name/,scores.csv tables.md report.html) experiments/results/$$name; \
	done

tolmachev: .venv/.training
	$(BIN)/hiragana-ma train experiments/tolmachev.toml --data $(DATA)
	$(BIN)/hiragana-ma train experiments/tolmachev-sizes.toml --data $(DATA)
	$(BIN)/python experiments/tolmachev_tables.py $(DATA) runs experiments/results/tolmachev
	cp runs/tolmachev/comparisons.csv experiments/results/tolmachev

yao: .venv/.development
	for script in original kana; do \
		$(BIN)/hiragana-ma evaluate --lemmas gsd=$(DATA)/gold/ud-gsd/ja_gsd-ud-test.conllu.xz \
			--script $$script --force -o experiments/results/yao/$$script.csv || exit; \
	done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.analysis: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.training: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[train]'
	touch $@

.venv/.benchmark: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[benchmark]'
	touch $@

.venv/.development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
