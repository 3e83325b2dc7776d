"""Training the model that a recipe describes."""

from __future__ import annotations

from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

from hiragana_ma.chain.labelling import label_sources
from hiragana_ma.chain.recipe import Recipe, from_table
from hiragana_ma.convert import reading_model
from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.convert.reading_training import train_reading_model
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath
from hiragana_ma.lattice import model as lattice_model
from hiragana_ma.lattice.training.settings import Settings
from hiragana_ma.lattice.training.trainer import train_lattice
from hiragana_ma.model_file import ModelFile

_DICTIONARY_TERMS = {"corpus": "unidic-lite", "licence": "BSD-3-Clause", "credit": "The UniDic Consortium"}


def train(path: StrPath, data: Path, jobs: int | None = None) -> ModelFile:
    """The whole recipe is checked before any training starts."""
    recipe = Recipe.read(path, data)
    if recipe.kind == lattice_model.KIND:
        model = _train_lattice(recipe, from_table(Settings, recipe.settings, f"{path}, settings"), data, jobs)
    elif recipe.kind == reading_model.KIND:
        if recipe.settings:
            raise InputError(f"{path}: a {recipe.kind} model has no settings")
        model = train_reading_model(
            sentence for source in recipe.sources for sentence in source.sentences(data)
        )
    else:
        raise InputError(
            f"{path}: kind must be {lattice_model.KIND} or {reading_model.KIND}, not {recipe.kind!r}"
        )
    card = {
        "trained_with": f"hiragana-ma {version('hiragana-ma')}",
        "recipe": asdict(recipe),
        "terms": [_DICTIONARY_TERMS, *(source.terms() for source in recipe.sources)],
    }
    return replace(model, card={**card, **model.card})


def _train_lattice(recipe: Recipe, settings: Settings, data: Path, jobs: int | None) -> ModelFile:
    text = label_sources(recipe.sources, data, settings.seed, jobs)
    arrays = train_lattice(Dictionary().features(), text, recipe.sources, settings)
    return ModelFile(lattice_model.KIND, arrays, {"settings": asdict(settings), "words": len(text.tokens)})
