"""Configs: TOML files that say what to train on which corpora, and how to compare the results."""

from __future__ import annotations

import math
import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hiragana_ma.chain.sources import Source, matching_files
from hiragana_ma.convert.scripts import check_script
from hiragana_ma.corpus.split import Split
from hiragana_ma.errors import InputError
from hiragana_ma.files import read_lines
from hiragana_ma.neural.settings import KIND as NEURAL
from hiragana_ma.tables import check_choice, from_table

# What a recipe, which lists `sources` and has no stages, calls its one stage and its one corpus.
RECIPE_STAGE = "model"

_FILE_NAME = re.compile(r"\w[\w+-]*")


@dataclass(frozen=True)
class Stage:
    corpus: str | list[str]
    title: str = ""
    kind: str = ""
    parent: str = ""
    teacher: str = ""
    gold: list[str] = field(default_factory=list)  # corpora to mix in
    script: str | dict[str, float] = ""
    characters: int = 0  # in all, shared equally among its corpora
    settings: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.corpus or len(set(self.corpora)) < len(self.corpora):
            raise ValueError("corpus must name at least one corpus, and each once")
        if self.characters < 0:
            raise ValueError("characters must be at least 0")
        for script, share in self.scripts.items():
            check_script(script)
            if not 0 < share < math.inf:
                raise ValueError(f"the share of {script} must be above 0")

    @property
    def corpora(self) -> list[str]:
        return [self.corpus] if isinstance(self.corpus, str) else self.corpus

    @property
    def all_corpora(self) -> list[str]:
        return list(dict.fromkeys(self.corpora + self.gold))

    @property
    def scripts(self) -> dict[str, float]:
        """Each with its share of the sentences."""
        return (
            self.script
            if self.script and isinstance(self.script, dict)
            else {str(self.script or "kana"): 1.0}
        )


@dataclass(frozen=True)
class Variant:
    """The whole chain over again, with other settings."""

    settings: dict[str, Any] = field(default_factory=dict)
    seeds: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Config:
    description: str = ""
    kind: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    seeds: list[int] = field(default_factory=list)
    variants: dict[str, Variant] = field(default_factory=dict)
    split: Split = field(default_factory=Split)
    corpora: dict[str, list[Source]] = field(default_factory=dict)
    stages: dict[str, Stage] = field(default_factory=dict)
    evaluation: dict[str, Any] | None = None
    checkpoint_seconds: float = 60
    include: str = ""
    sources: list[Source] = field(default_factory=list)

    @property
    def is_recipe(self) -> bool:
        return bool(self.sources)


def read_config(path: Path, data: Path) -> Config:
    """Read and check a config. Its corpora list each file, and a recipe is made a chain of one stage."""
    table = _read_table(path)
    if isinstance(table.get("include"), str) and table["include"]:
        table = _read_table(path.parent / table["include"]) | table
    if isinstance(corpora := table.get("corpora"), dict):
        table["corpora"] = {name: [it] if isinstance(it, dict) else it for name, it in corpora.items()}
    config = from_table(Config, table, str(path))
    config = _as_chain(config, path) if config.is_recipe else replace(config, kind=config.kind or NEURAL)
    if not config.stages:
        raise InputError(f"{path}: nothing to train: add a [stages.NAME] table")
    for names in (config.stages, config.variants):
        if bad := [name for name in names if not _FILE_NAME.fullmatch(name)]:
            raise InputError(f"{path}: {bad[0]!r} names a file, so keep it to letters, digits, _, + and -")
        if len({name.casefold() for name in names}) < len(names):
            raise InputError(f"{path}: names that differ only in case would share a file: {', '.join(names)}")
    for name, stage in config.stages.items():
        for corpus in stage.all_corpora:
            check_choice(corpus, config.corpora, f"{path}, stages.{name}: unknown corpus")
    corpora = {name: matching_files(sources, data, str(path)) for name, sources in config.corpora.items()}
    return replace(config, corpora=corpora)


def _read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from error


def _as_chain(recipe: Config, path: Path) -> Config:
    if recipe.stages or recipe.corpora:
        raise InputError(f"{path}: sources is for one model; a chain has corpora and stages instead")
    if not recipe.kind:
        raise InputError(f"{path}: kind is missing")
    sources = [replace(source, part=source.part or "train") for source in recipe.sources]
    return replace(recipe, corpora={RECIPE_STAGE: sources}, stages={RECIPE_STAGE: Stage(RECIPE_STAGE)})
