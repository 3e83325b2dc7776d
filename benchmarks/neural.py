"""Time the Bi-LSTM-CRF: its training beside a plain loop's, and its tagging beside nagisa's.

    python benchmarks/neural.py CORPUS

CORPUS is ordinary Japanese, which is timed in hiragana. Everything runs on one thread, and the training
on a GPU if there is one. Each round has sentences of its own.
"""

from __future__ import annotations

import argparse
import contextlib
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import nagisa
import numpy as np
import torch
import torchcrf
from timing import ROUNDS, Job, race, rounds_of
from torch import nn

from hiragana_ma import Analyzer
from hiragana_ma.chain.encoding import encode
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.evaluate.genres import MECAB, make_genre
from hiragana_ma.neural.examples import Examples, padded
from hiragana_ma.neural.hardware import best_device, describe
from hiragana_ma.neural.kernels import ngram_rows
from hiragana_ma.neural.loop import fit
from hiragana_ma.neural.network import BiLstmCrf
from hiragana_ma.neural.settings import Settings
from hiragana_ma.neural.vocabulary import Vocabulary

MOST_SENTENCES = 20_000


class PlainNetwork(nn.Module):
    """As many weights as ours, put together in the usual way. Its n-grams get sparse updates too."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__()
        kinds = settings.longest_ngram - 1
        self.characters = nn.Embedding(len(vocabulary.characters) + 1, settings.embedding)
        rows = torch.zeros(settings.ngram_rows if kinds else 0, settings.ngram_width)
        self.ngrams = nn.Embedding.from_pretrained(rows, freeze=False, sparse=True)
        width = settings.embedding + kinds * settings.ngram_width
        self.lstm = nn.LSTM(width, settings.hidden // 2, settings.layers, bidirectional=True)
        self.output = nn.Linear(settings.hidden, 2 * len(vocabulary.tags))
        self.crf = torchcrf.CRF(2 * len(vocabulary.tags))


def plain_loop(examples: Examples, settings: Settings) -> None:
    """Shuffled, padded batches with as many real characters as ours, in fp32."""
    device, vocabulary = best_device(), Vocabulary().grown(examples)
    network = PlainNetwork(settings, vocabulary).to(device)
    dense = [parameter for parameter in network.parameters() if parameter is not network.ngrams.weight]
    optimizers = torch.optim.AdamW(dense), torch.optim.Adagrad(network.ngrams.parameters())
    order = np.random.default_rng(0).permutation(len(examples.lengths))
    for batch in np.array_split(order, len(examples.codes) // settings.batch_characters + 1):
        runs = examples.starts[batch], examples.lengths[batch]
        codes, labels = padded(examples.codes, *runs), padded(examples.labels, *runs)
        inputs = network.characters(torch.from_numpy(vocabulary.rows(codes)).to(device))
        if settings.longest_ngram > 1:
            rows = ngram_rows(codes, settings.longest_ngram, settings.ngram_rows)[-len(codes) :]
            inputs = torch.cat([inputs, network.ngrams(torch.from_numpy(rows).to(device)).flatten(2)], 2)
        mask = torch.from_numpy(np.arange(len(codes))[:, None] < runs[1]).to(device)
        emissions = network.output(network.lstm(inputs)[0])
        (-network.crf(emissions, torch.from_numpy(labels).to(device), mask, reduction="mean")).backward()
        with torch.sparse.check_sparse_tensor_invariants(False):
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()


def compare_training(name: str, sentences: Sequence[Sentence], settings: Settings) -> None:
    def job(train: Callable[[Examples, Settings], object]) -> Callable[[Examples], object]:
        return lambda examples: train(examples, settings)

    batches = [Batch.of(sentence.words for sentence in part) for part in rounds_of(sentences)]
    rounds = [encode({"original": 1}, settings.pos_levels, batch) for batch in batches]
    with contextlib.redirect_stderr(io.StringIO()):
        figures = race(
            job(partial(fit, BiLstmCrf)), job(plain_loop), rounds, lambda examples: len(examples.codes)
        )
    print(f"| Training {name} | a plain loop | {figures} |", flush=True)


def compare_tagging(texts: Sequence[str], model: str) -> None:
    analyzer = Analyzer(model)

    def theirs(texts: Sequence[str]) -> object:
        return [list(zip(it.words, it.postags, strict=True)) for it in map(nagisa.tagging, texts)]

    ways: dict[str, Job] = {
        "pipe": lambda texts: [[(it.surface, it.pos) for it in tokens] for tokens in analyzer.pipe(texts)],
        "a call a sentence": lambda texts: [
            [(it.surface, it.pos) for it in analyzer(text)] for text in texts
        ],
    }
    for name, ours in ways.items():
        print(f"| Tagging, {name} | nagisa | {race(ours, theirs, rounds_of(texts))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="bilstm-crf")
    options = parser.parse_args()
    given = [(MECAB, Sentence(it.text)) for it in islice(read_corpus(options.corpus), MOST_SENTENCES)]
    if len(given) < 10 * ROUNDS:
        parser.error(f"the corpus needs at least {10 * ROUNDS} sentences")
    sentences = make_genre("text", given, "kana").sentences
    torch.set_num_threads(1)
    print(f"On {describe(best_device())}\n")
    print("| Work | Beside | Ours, characters/s | Theirs | Ratio (range) |")
    print("| --- | --- | ---: | ---: | ---: |")
    compare_tagging([sentence.text for sentence in sentences], options.model)
    default = Settings(epochs=1)
    compare_training("the default preset", sentences, default)
    compare_training("it without n-grams", sentences, replace(default, longest_ngram=1))
    compare_training(
        "the shipped model",
        sentences,
        replace(Settings(**Analyzer(options.model).card["stages"][0]["settings"]), epochs=1),
    )


if __name__ == "__main__":
    main()
