"""Fit the confidence's weights to dev sets, and plot how well the shipped ones hold on test sets.

    python experiments/calibrate.py --dev *-dev.jsonl --test *-test.jsonl -o docs/confidence.png

The sets are in the `spellings` format. The printed weights belong in hiragana_ma/lattice/confidence.py.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.lattice.confidence import WEIGHTS, signs_of
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import Array
from hiragana_ma.model_file import ModelFile, locate
from hiragana_ma.text.characters import has_japanese
from hiragana_ma.text.normalize import fold
from hiragana_ma.unidic import first_levels

SCRIPTS = ("kana", "school", "slips", "original")
BINS = np.array([0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1])


def observe(model: LatticeModel, paths: Sequence[Path]) -> tuple[Array, Array]:
    """Each found word's signs, and whether it is right."""
    signs, is_right = [], []
    for sentence in _in_each_script(paths):
        gold, found = (
            dict(zip(sentence.spans(), sentence.words, strict=True)),
            model.find_words(sentence.text),
        )
        signs.append(signs_of(model, sentence.text, found))
        for token in model.tokens(sentence.text, *found.tolist()):
            word = gold.get((token.start, token.end))
            has_pos = word is not None and first_levels(word.pos, 1) == first_levels(token.pos, 1)
            is_right.append(
                has_pos and (fold(word.lemma) in ("", fold(token.lemma)) or not has_japanese(word.surface))
            )
    return np.concatenate(signs), np.array(is_right)


def _in_each_script(paths: Sequence[Path]) -> Iterator[Sentence]:
    for sentence in (it for path in paths for it in read_corpus(path)):
        for script in SCRIPTS:
            with suppress(UnreadableError):
                yield rewrite(sentence, script)


def fit(signs: Array, is_right: Array) -> Array:
    signed = signs * np.where(is_right, 1, -1)[:, None]
    return minimize(lambda weights: -log_expit(signed @ weights).mean(), np.zeros(signs.shape[1])).x


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for part in ("--dev", "--test"):
        parser.add_argument(part, nargs="+", type=Path, default=[])
    parser.add_argument("-o", "--output", type=Path, required=True)
    options, model = parser.parse_args(), LatticeModel(ModelFile.load(locate("default")))
    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Confidence", "ylabel": "Share of words that are right"})
    axes.plot([0, 1], [0, 1], color="0.75", linewidth=1)
    for name, paths in (("dev", options.dev), ("test", options.test))[: 1 + bool(options.test)]:
        signs, is_right = observe(model, paths)
        if name == "dev":
            print("weights:", np.round(fit(signs, is_right), 3).tolist())
        said = expit(signs @ WEIGHTS)
        bins = np.digitize(said, BINS[1:-1])
        sizes, said_sums, right_sums = (np.bincount(bins, it) for it in (None, said, is_right))
        error = abs(said_sums - right_sums).sum() / len(said)
        caught = (~is_right[said.argsort()[: len(said) // 10]]).sum() / (~is_right).sum()
        print(f"{name}: {len(said):,} words, calibration error {error:.4f}")
        print(f"{name}: {caught:.0%} of the errors are in the least sure tenth")
        axes.plot(said_sums / sizes, right_sums / sizes, marker="o", label=f"{name} sets")
    axes.legend()
    figure.savefig(options.output, dpi=110)


if __name__ == "__main__":
    main()
