"""What a stage may set for a unigram tagger."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from hiragana_ma.neural.settings import TrainingSettings
from hiragana_ma.tables import check_choice

KIND = "unigram"

# Table 2 of the paper.
PRESETS: dict[str, dict[str, Any]] = {
    "lstm": {},
    "attention": {"encoder": "attention", "layers": 6, "hidden": 32},
}
ARCHITECTURE = ("encoder", "embedding", "tag_embedding", "layers", "hidden", "heads", "width", "inner")

_MOST_ANALYSES = 50


@dataclass(frozen=True)
class Settings(TrainingSettings):
    encoder: str = "lstm"
    embedding: int = 128
    tag_embedding: int = 32
    layers: int = 4  # with none, the heads read the embeddings
    hidden: int = 128  # of each direction, or of each head of attention
    heads: int = 4  # this and the next two are for attention alone
    width: int = 128
    inner: int = 512
    epsilon: float = 0.2  # a label with at least 1 - epsilon of the probability has no loss
    dropout: float = 0.0
    learning_rate: float = 0.004
    weight_decay: float = 0.1
    analyses: int = 1  # of the teacher's. Tags on which they differ are not learned.
    candidates: float = 1.5  # the text that is labelled, to choose from, as a multiple of what is learned
    silver_per_gold: int = 10  # in sentences

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice(self.encoder, ("lstm", "attention"), "unknown encoder")
        self._check_optimizer("adam", "muon")
        sizes = ("embedding", "tag_embedding", "hidden", "heads", "width", "inner")
        self._check_at_least(1, *sizes, "analyses", "candidates", "silver_per_gold")
        self._check_at_least(0, "layers", "epsilon")
        if self.epsilon >= 1:
            raise ValueError("epsilon must be below 1")
        if self.analyses > _MOST_ANALYSES:
            raise ValueError(f"analyses must be at most {_MOST_ANALYSES}")
