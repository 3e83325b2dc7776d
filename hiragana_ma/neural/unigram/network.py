"""The unigram tagger, as it is trained."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor, nn

from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.learner import Learner, drop
from hiragana_ma.neural.muon import Muon
from hiragana_ma.neural.unigram.characters import FAMILY_COUNT, families
from hiragana_ma.neural.unigram.encoders import AttentionEncoder, LstmEncoder
from hiragana_ma.neural.unigram.settings import Settings
from hiragana_ma.neural.unigram.tags import MASKED, Heads
from hiragana_ma.neural.unigram.trained import Trained
from hiragana_ma.neural.vocabulary import UNKNOWN, Vocabulary

HEAD_WEIGHTS = (10, 2, 1, 1, 1)

# Small, so that a character that was hardly met reads as one that never was.
_EMBEDDING_SPREAD = 0.1
# Most characters are rare: they must learn much at each meeting, and forget little in between.
_EMBEDDING_RATE, _EMBEDDING_DECAY = 4, 0.05


class UnigramTagger(Learner[Settings, Trained]):
    """Characters in; out, for each, its place in its word and its four layers of tags, all independently."""

    trained_type = Trained

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        self._heads = Heads(vocabulary.tags)
        rows = _EMBEDDING_SPREAD * torch.randn(len(vocabulary.characters) + 1, settings.embedding)
        rows[UNKNOWN] = 0
        self.characters = nn.Embedding(len(rows), settings.embedding, UNKNOWN, _weight=rows)
        self.families = nn.Embedding(FAMILY_COUNT, settings.embedding)
        self.encoder = LstmEncoder(settings) if settings.encoder == "lstm" else AttentionEncoder(settings)
        self.projections = nn.Linear(self.encoder.width, len(HEAD_WEIGHTS) * settings.tag_embedding)
        self.tags = nn.ModuleList(nn.Linear(settings.tag_embedding, size) for size in self._heads.sizes)

    def silence_new_rows(self, parent: Trained) -> None:
        self.characters.weight.zero_()
        for name, parameter in self.tags.named_parameters():
            parameter.fill_(float(parent.parameters[f"tags.{name}"].min()) - 2 if "bias" in name else 0)

    def optimizers(self) -> list[torch.optim.Optimizer]:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        embeddings = [self.characters.weight, self.families.weight]
        matrices: list[Tensor] = [
            it for name, it in self.encoder.named_parameters() if "weight" in name and it.ndim == 2
        ]
        matrices.append(self.projections.weight)
        others = [it for it in self.parameters() if all(it is not taken for taken in embeddings + matrices)]
        adam = torch.optim.AdamW(others, rate, (0.9, 0.98), 1e-9, weight_decay=0, fused=True)
        adam.add_param_group(
            {"params": embeddings, "lr": _EMBEDDING_RATE * rate, "weight_decay": _EMBEDDING_DECAY * decay}
        )
        if self.settings.optimizer == "muon":
            return [adam, Muon(matrices, rate, decay)]
        adam.add_param_group({"params": matrices, "weight_decay": decay})
        return [adam]

    def forward(self, codes: Array, lengths: Array, labels: Array) -> Tensor:
        targets = self.tensor(self._heads.targets(labels, lengths))
        heads = zip(HEAD_WEIGHTS, self.scores(codes, lengths), targets, strict=True)
        losses = [
            weight * thresholded_loss(it, target, self.settings.epsilon) for weight, it, target in heads
        ]
        return torch.stack(losses).sum()

    def scores(self, codes: Array, lengths: Array) -> list[Tensor]:
        """Each head's (character, class), for the characters of a (time, sentence) batch row by row."""
        own = self.characters(self.tensor(self.vocabulary.rows(codes)))
        embedded = drop(own, (*codes.shape, 1), self.settings.dropout * self.training / 4)
        states = self.encoder(embedded + self.families(self.tensor(families(codes))), lengths)
        text = self.tensor(np.flatnonzero(np.arange(len(codes))[:, None] < lengths))
        projected = self.projections(states.flatten(0, 1).index_select(0, text)).float()
        parts = nn.functional.selu(projected).chunk(len(self.tags), 1)
        return [tags(part).float() for tags, part in zip(self.tags, parts, strict=True)]


def thresholded_loss(scores: Tensor, targets: Tensor, epsilon: float) -> Tensor:
    """Cross entropy that stops once the right class has 1 - epsilon, summed over the known targets."""
    entropies = nn.functional.cross_entropy(scores, targets, ignore_index=MASKED, reduction="none")
    return (entropies + math.log(1 - epsilon)).relu().sum()
