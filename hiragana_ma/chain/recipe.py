"""Recipes: TOML files that say what to train, and on which corpora."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints

from hiragana_ma.corpus import FORMATS, Sentence, read_corpus
from hiragana_ma.corpus.catalog import catalog
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, read_lines
from hiragana_ma.lattice.training.settings import READINGS, WORDS

Table = TypeVar("Table")


@dataclass(frozen=True)
class Source:
    path: str  # below the data folder; it may have wildcards
    format: str = ""
    split: str = ""
    corpus: str = ""  # its name in the catalogue, where that is not the file's
    dated: bool = False
    teaches: str = ""
    ignore_lemmas: bool = False

    def __post_init__(self) -> None:
        if self.format and self.format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")
        if self.corpus and self.corpus not in catalog():
            raise ValueError(f"the catalogue has no corpus called {self.corpus!r}")
        if Path(self.path).is_absolute() or not Path(self.path).name:
            raise ValueError(f"path must name files below the data folder, unlike {self.path!r}")
        if self.teaches not in ("", WORDS, READINGS):
            raise ValueError(f"teaches must be {WORDS} or {READINGS}, not {self.teaches!r}")

    def sentences(self, data: Path) -> Iterator[Sentence]:
        for sentence in read_corpus(data / self.path, self.format or None, split=self.split or None):
            if self.ignore_lemmas:
                words = tuple(word._replace(lemma="", base_form="") for word in sentence.words)
                sentence = replace(sentence, words=words)
            yield sentence

    def terms(self) -> dict[str, str]:
        name = self.corpus or Path(self.path).name.partition(".")[0]
        known = catalog().get(name)
        return {"corpus": name} | ({"licence": known.licence, "credit": known.credit} if known else {})


@dataclass(frozen=True)
class Recipe:
    kind: str
    sources: list[Source]
    description: str = ""
    settings: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: StrPath, data: Path) -> Recipe:
        """Read and check a recipe. Each file becomes a source, as the first path to match it says."""
        try:
            table = tomllib.loads("\n".join(read_lines(path)))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: {error}") from error
        recipe = from_table(cls, table, str(path))
        files: dict[Path, Source] = {}
        for number, entry in enumerate(table["sources"], 1):
            source = from_table(Source, entry, f"{path}, source {number}")
            matches = sorted(data.glob(source.path))
            if not matches:
                raise InputError(
                    f"{path}: nothing in {data} matches {source.path}; name its folder with --data"
                )
            for match in matches:
                files.setdefault(match, replace(source, path=match.relative_to(data).as_posix()))
        return replace(recipe, sources=list(files.values()))


def from_table(kind: type[Table], table: object, place: str) -> Table:
    """A dataclass from a TOML table, refusing unknown keys, missing ones and wrong types."""
    if not isinstance(table, Mapping):
        raise InputError(f"{place}: expected a table of keys and values, not {table!r}")
    types = {name: get_origin(hint) or hint for name, hint in get_type_hints(kind).items()}
    for key, value in table.items():
        if key not in types:
            choices = get_close_matches(key, types, n=1) or types
            raise InputError(f"{place}: unknown key {key!r}; did you mean {' or '.join(choices)}?")
        if type(value) is not types[key] and (type(value), types[key]) != (int, float):
            raise InputError(f"{place}: {key} must be of type {types[key].__name__}, not {value!r}")
    for required in fields(kind):  # type: ignore[arg-type]
        if required.name not in table and required.default is required.default_factory is MISSING:
            raise InputError(f"{place}: {required.name} is missing")
    try:
        return kind(**table)
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error
