"""What a stage may set for any network, and for a Bi-LSTM-CRF."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

KIND = "bilstm-crf"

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
class TrainingSettings:
    """Those that the training loop reads, whatever the network."""

    seed: int = 0
    dropout: float = 0.1
    optimizer: str = "adam"
    learning_rate: float = 0.01
    weight_decay: float = 0.01
    epochs: int = 0  # 0 leaves it to `passes`
    batch_characters: int = 2000

    def __post_init__(self) -> None:
        self._check_at_least(1, "batch_characters")
        self._check_at_least(0, "seed", "epochs", "learning_rate", "weight_decay", "dropout")
        if self.dropout >= 1:
            raise ValueError("dropout must be below 1")

    def passes(self, characters: int) -> int:
        """Unless `epochs` is set, a small corpus is read again and again and a large one once."""
        return self.epochs or min(max(round(_ENOUGH_CHARACTERS / characters), 1), _MOST_PASSES)

    def _check_at_least(self, least: int, *names: str) -> None:
        for name in names:
            if not least <= getattr(self, name) < math.inf:
                raise ValueError(f"{name} must be a number from {least} up")

    def _check_optimizer(self, *choices: str) -> None:
        if self.optimizer not in choices:
            raise ValueError(f"optimizer must be {' or '.join(choices)}, not {self.optimizer!r}")


@dataclass(frozen=True)
class Settings(TrainingSettings):
    pos_levels: int = 1
    embedding: int = 32
    hidden: int = 192  # both directions together
    layers: int = 1
    longest_ngram: int = 5
    ngram_rows: int = 600_000
    ngram_width: int = 16

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_at_least(1, *ARCHITECTURE)
        self._check_optimizer("adam", "sgd")
        if self.hidden % 2:
            raise ValueError("hidden must be even, since the two directions share it")
