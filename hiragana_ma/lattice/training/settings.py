"""What a recipe may set for a lattice model."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Protocol

from hiragana_ma.tables import check_choice

DICTIONARIES = ("unidic", "jumandic")

# What a corpus's labels can be trusted for.
WORDS, READINGS = "words", "readings"


class SourceRole(Protocol):
    """How one corpus is used."""

    @property
    def dated(self) -> bool:
        """Whether its spelling is too old to choose headwords by."""

    @property
    def teaches(self) -> str:
        """WORDS or READINGS if the perceptron is to learn them from it. Otherwise it is only counted."""


@dataclass(frozen=True)
class Settings:
    dictionary: str = "unidic"
    seed: int = 0
    folds: int = 5  # the perceptron reads each with statistics from the others, as if it were new text
    word_pairs: int = 2_400_000
    topic_pairs: int = 900_000
    topic_weight: float = 0.7
    subject_words: int = 60_000
    subject_weight: float = 0.8
    boundary_rows: int = 700_000
    features: int = 1_000_000
    passes: int = 4
    runs: int = 5  # perceptrons, trained apart and averaged
    perceptron_weight: float = 0.7  # below 1, so that the gold corpora's genres don't rule all others

    def __post_init__(self) -> None:
        check_choice(self.dictionary, DICTIONARIES, "unknown dictionary")
        for name in (field.name for field in fields(self) if field.name != "dictionary"):
            least = {"folds": 2, "boundary_rows": 1, "features": 1, "runs": 1}.get(name, 0)
            if not getattr(self, name) >= least:
                raise ValueError(f"{name} must be at least {least}")
        if self.folds > 100:
            raise ValueError("folds must be at most 100")
