"""All that an evaluation found, and all that its report shows."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from typing import Any

import pandas as pd

from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, read_lines
from hiragana_ma.spreadsheets import as_text
from hiragana_ma.tables import check_choice, from_table

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Score:
    """A model on a genre or an average, in percent. With several runs, the figures are their means."""

    model: str
    genre: str
    labels: str
    script: str
    closed: bool  # whether the model was trained on this genre
    averaged: bool  # whether the genre is in the averages
    sentences: int
    seen: int | None  # how many of them the model was trained on, where that can be told
    characters: int
    runs: int
    char: float
    char_low: float
    char_high: float
    char_deviation: float | None  # among the runs
    seg: float
    pos1: float
    pos: float
    lemma: float | None


@dataclass(frozen=True)
class Comparison:
    """By how much the model is ahead of the baseline."""

    model: str
    baseline: str
    genre: str
    labels: str
    measure: str
    difference: float
    low: float
    high: float
    p_bootstrap: float
    p_chi_square: float | None


@dataclass(frozen=True)
class Confusion:
    expected: str
    found: str
    count: int


@dataclass(frozen=True)
class Mistake:
    expected: str
    found: str
    count: int
    before: str
    text: str
    after: str


@dataclass(frozen=True)
class ErrorAnalysis:
    """Of a model's first run, on all the genres with one kind of labels."""

    model: str
    labels: str
    confusions: list[Confusion]
    mistakes: list[Mistake]


@dataclass(frozen=True)
class Table:
    title: str
    models: list[str]
    baselines: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.models or len(set(self.models)) < len(self.models):
            raise ValueError("models must name at least one model, and each once")
        for baseline in self.baselines:
            check_choice(baseline, self.models, "its models don't include the baseline")

    @property
    def pairs(self) -> list[list[str]]:
        """[baseline, model], each pair once."""
        return [
            [baseline, model]
            for number, baseline in enumerate(self.baselines, 1)
            for model in self.models
            if model not in self.baselines[:number]
        ]


@dataclass(frozen=True)
class Effect:
    title: str
    pairs: list[list[str]]  # [without, with]

    def __post_init__(self) -> None:
        if not self.pairs or any(len(pair) != 2 for pair in self.pairs):
            raise ValueError('pairs must be like [["without", "with"]]')


@dataclass(frozen=True)
class Point:
    characters: int
    loss: float
    accuracy: float | None = None


@dataclass(frozen=True)
class Training:
    """A stage of a chain in one variant, with a curve for each seed."""

    stage: str
    variant: str
    title: str
    parent: str
    corpora: list[str]
    scripts: list[str]
    sentences: int
    characters: int | None
    epochs: int | None
    seconds: float | None
    hardware: str
    curves: list[list[Point]]


@dataclass(frozen=True)
class Results:
    format: int
    titles: dict[str, str]  # of the models, by name
    score_rows: list[Score]
    comparison_rows: list[Comparison]
    errors: list[ErrorAnalysis]
    notes: list[str]
    tables: list[Table]
    effects: list[Effect]
    trainings: list[Training] = field(default_factory=list)
    description: str = ""

    def __post_init__(self) -> None:
        scored = {(row.model, row.genre, row.labels) for row in self.score_rows}
        named = [table.models for table in self.tables] + [pair for it in self.effects for pair in it.pairs]
        for model in {name for names in named for name in names} | {it.model for it in self.errors}:
            if (
                model not in self.titles
                or not scored
                or any((model, *row[1:]) not in scored for row in scored)
            ):
                raise ValueError(f"scores of {model} are missing")
        compared = {(it.baseline, it.model, it.genre, it.labels, it.measure) for it in self.comparison_rows}
        for baseline, model in pairs_shown(self.tables, self.effects):
            if any((baseline, model, *row[1:], "char") not in compared for row in scored):
                raise ValueError(f"comparisons of {model} with {baseline} are missing")

    @property
    def scores(self) -> pd.DataFrame:
        return frame_of(Score, self.score_rows)

    @property
    def comparisons(self) -> pd.DataFrame:
        return frame_of(Comparison, self.comparison_rows)

    def to_json(self) -> str:
        """A row a line, so that a change of results is a readable diff."""
        parts = [f"{json.dumps(name)}: {_lines(value)}" for name, value in asdict(self).items()]
        return "{\n" + ",\n".join(parts) + "\n}\n"

    @classmethod
    def load(cls, path: StrPath) -> Results:
        try:
            table = json.loads("\n".join(read_lines(path)))
            written_in = int(table["format"])
        except (KeyError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"{path}: not the JSON that evaluate or train writes ({error})") from error
        if written_in > FORMAT_VERSION:
            raise InputError(
                f"{path}: written in results format {written_in}, but this release reads up to "
                f"format {FORMAT_VERSION}; upgrade hiragana-ma"
            )
        return from_table(cls, table, str(path))


def pairs_shown(tables: Iterable[Table], effects: Iterable[Effect]) -> list[tuple[str, str]]:
    """Each (baseline, model) once."""
    lists = [table.pairs for table in tables] + [effect.pairs for effect in effects]
    return list(dict.fromkeys((baseline, model) for pairs in lists for baseline, model in pairs))


def to_csv(frame: pd.DataFrame) -> str:
    return frame.map(as_text).astype(frame.dtypes.to_dict()).to_csv(index=False, lineterminator="\n")


def frame_of(row_type: type[Any], rows: list[Any]) -> pd.DataFrame:
    nullable = {"int | None": "Int64", "float | None": "float64"}
    frame = pd.DataFrame(map(asdict, rows), columns=[it.name for it in fields(row_type)])
    return frame.astype({it.name: nullable[str(it.type)] for it in fields(row_type) if it.type in nullable})


def _lines(value: object) -> str:
    if isinstance(value, list) and value:
        return (
            "[\n" + ",\n".join(json.dumps(row, ensure_ascii=False, allow_nan=False) for row in value) + "\n]"
        )
    return json.dumps(value, ensure_ascii=False)
