"""A Bi-LSTM-CRF as the arrays of a model file."""

from __future__ import annotations

from dataclasses import asdict

import numpy as np
import torch

from hiragana_ma.model_file import ModelFile, pack_text, unpack_text
from hiragana_ma.neural.network import BiLstmCrf
from hiragana_ma.neural.settings import KIND, Settings
from hiragana_ma.neural.vocabulary import Vocabulary

_NGRAMS = "ngrams.weight"
# The n-grams are nearly all of a model. Steps of this share of their spread cost no accuracy.
_STEP_PER_DEVIATION = 0.25


def pack_network(network: BiLstmCrf) -> ModelFile:
    weights = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    ngrams = weights.pop(_NGRAMS)
    learned = ngrams[ngrams != 0]
    step = max(_STEP_PER_DEVIATION * learned.std(), abs(learned).max() / 127) if learned.size else 1.0
    arrays = {
        **weights,
        "ngram_steps": np.rint(ngrams / step).astype(np.int8),
        "ngram_step": np.array(step, np.float32),
        "vocabulary": pack_text(network.vocabulary.characters),
        "tags": pack_text("\n".join(network.vocabulary.tags)),
    }
    return ModelFile(KIND, arrays, {"settings": asdict(network.settings)})


def unpack_network(stored: ModelFile) -> BiLstmCrf:
    arrays = {**stored.arrays, _NGRAMS: stored.arrays["ngram_steps"] * stored.arrays["ngram_step"]}
    vocabulary = Vocabulary(unpack_text(arrays["vocabulary"]), tuple(unpack_text(arrays["tags"]).split("\n")))
    # Making a network draws weights, which must not move the random numbers of a program that loads one.
    with torch.random.fork_rng(devices=[]):
        network = BiLstmCrf(Settings(**stored.card["settings"]), vocabulary)
    network.load_state_dict({name: torch.from_numpy(arrays[name]) for name in network.state_dict()})
    return network.eval()
