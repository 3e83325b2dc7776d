"""What the runner hands to the trainer of a kind of model, and what it gets back."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.labelling import Labeller
from hiragana_ma.model_file import ModelFile
from hiragana_ma.team import Team


@dataclass(frozen=True)
class Job:
    label: str
    key: str
    settings: Any
    scripts: dict[str, float]
    train: list[list[Pick]]  # of each corpus
    gold: list[Pick]  # to mix in
    dev: list[list[Pick]]
    characters: int  # the most to learn from each corpus once it is written out, or 0 for all
    parent: Path | None
    teacher: Path | str | None  # a model file or a program
    checkpoint: Path
    checkpoint_seconds: float
    labeller: Labeller
    team: Team


@dataclass(frozen=True)
class Outcome:
    model: ModelFile
    learned: list[Pick]
    record: dict[str, Any] = field(default_factory=dict)  # of the training, for the model's card
