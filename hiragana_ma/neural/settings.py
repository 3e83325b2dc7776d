"""What a stage may set for a Bi-LSTM-CRF."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

KIND = "bilstm-crf"

OPTIMIZERS = ("adam", "sgd")
PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    # Table 1 of Izutsu and Komiya (2022). They give no batch size.
    "paper": {
        "pos_levels": 1,
        "embedding": 5,
        "hidden": 4,
        "layers": 1,
        "longest_ngram": 1,
        "dropout": 0.0,
        "optimizer": "sgd",
        "learning_rate": 0.01,
        "weight_decay": 1e-4,
        "epochs": 15,
        "batch_characters": 1000,
    },
}
# These fix what the weights mean, so a stage can't set them otherwise than its parent.
ARCHITECTURE = ("pos_levels", "embedding", "hidden", "layers", "longest_ngram", "ngram_rows", "ngram_width")

_ENOUGH_CHARACTERS = 2_400_000
_MOST_PASSES = 30


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    pos_levels: int = 1
    embedding: int = 32
    hidden: int = 192  # both directions together
    layers: int = 1
    longest_ngram: int = 5
    ngram_rows: int = 600_000
    ngram_width: int = 16
    dropout: float = 0.1
    optimizer: str = "adam"
    learning_rate: float = 0.01
    weight_decay: float = 0.01
    epochs: int = 0  # 0 leaves it to `passes`
    batch_characters: int = 2000

    def __post_init__(self) -> None:
        for name in (*ARCHITECTURE, "batch_characters"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1")
        for name in ("seed", "epochs", "learning_rate", "weight_decay", "dropout"):
            if not 0 <= getattr(self, name) < math.inf:
                raise ValueError(f"{name} must be a number from 0 up")
        if self.dropout >= 1:
            raise ValueError("dropout must be below 1")
        if self.hidden % 2:
            raise ValueError("hidden must be even, since the two directions share it")
        if self.optimizer not in OPTIMIZERS:
            raise ValueError(f"optimizer must be {' or '.join(OPTIMIZERS)}, not {self.optimizer!r}")

    def passes(self, characters: int) -> int:
        """Unless `epochs` is set, a small corpus is read again and again and a large one once."""
        return self.epochs or min(max(round(_ENOUGH_CHARACTERS / characters), 1), _MOST_PASSES)
