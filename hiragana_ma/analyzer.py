"""Texts in, tokens out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from hiragana_ma.errors import InputError, ModelError
from hiragana_ma.model_file import ModelFile, locate
from hiragana_ma.text.normalize import compose, without_stray_spaces
from hiragana_ma.tokens import Token

if TYPE_CHECKING:
    from hiragana_ma.files import StrPath
    from hiragana_ma.lattice.tables import Array

LONGEST_TEXT = 50_000_000
SPACES = ("boundary", "ignore")
_BATCH_CHARACTERS = 4000


class TextAnalyzer(Protocol):
    """What every analyzer and every peer is to those who compare them."""

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]: ...


class _Model(Protocol):
    """Made from a model file, whose arrays it may take."""

    def find_words(self, text: str, firsts: Sequence[int] = ...) -> Array:
        """Three rows: the words' starts and ends, and the numbers by which `tokens` labels them.

        Several texts may come joined by line breaks, and then `firsts` has the start of each.
        """

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]: ...


class Analyzer:
    """Splits Japanese into UniDic short units, be it in hiragana, with spaces, or with kanji.

    `model` is the name of a shipped model or the path of a model file. Spaces end words, unless `spaces` is
    "ignore", for text with stray ones inside its words. Threads may share an analyzer.
    """

    def __init__(self, model: StrPath = "default", *, spaces: str = "boundary") -> None:
        if spaces not in SPACES:
            raise InputError(f"spaces must be {' or '.join(SPACES)}, not {spaces!r}")
        self._ignores_spaces = spaces == "ignore"
        stored = ModelFile.load(locate(model), *KINDS)
        self._card = stored.card
        try:
            self._model = KINDS[stored.kind](stored)
        except KeyError as error:
            raise ModelError(f"{model}: damaged, as it lacks the array {error}") from error

    @property
    def card(self) -> Mapping[str, Any]:
        """The recipe that made the model, with its data and their terms."""
        return self._card

    def __call__(self, text: str) -> list[Token]:
        """The text's words in order. They hold no whitespace, and cover every other character."""
        starts, ends, entries = self._find_words(text).tolist()
        return self._tokens(text, starts, ends, entries)

    def wakati(self, text: str) -> list[str]:
        """The surfaces alone."""
        if self._ignores_spaces:
            return [token.surface for token in self(text)]
        starts, ends = self._find_words(text)[:2].tolist()
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """What calling the analyzer gives for each text, reading only a little ahead."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: for one, call analyzer(text)")
        return (tokens for batch in _batches(texts) for tokens in self._analyze_together(batch))

    def candidates(self, word: str) -> list[Token]:
        """The dictionary's words that are spelled so, commonest first. A model without one has none."""
        look_up = getattr(self._model, "candidates", None)
        entries = look_up(compose(word).text) if look_up else []
        return self._model.tokens(word, [0] * len(entries), [len(word)] * len(entries), entries)

    def _analyze_together(self, texts: list[str]) -> Iterator[list[Token]]:
        # No word, and no context, reaches across a line break.
        offsets = np.cumsum([0, *[len(text) + 1 for text in texts]])
        found = self._find_words("\n".join(texts), offsets[:-1].tolist())
        firsts = found[0].searchsorted(offsets)
        found[:2] -= offsets[:-1].repeat(np.diff(firsts))
        starts, ends, entries = found.tolist()
        for text, (first, last) in zip(texts, pairwise(firsts.tolist()), strict=True):
            yield self._tokens(text, starts[first:last], ends[first:last], entries[first:last])

    def _tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        if not self._ignores_spaces:
            return self._model.tokens(text, starts, ends, entries)
        surfaces = ["".join(text[start:end].split()) for start, end in zip(starts, ends, strict=True)]
        bounds = list(accumulate(map(len, surfaces), initial=0))
        tokens = self._model.tokens("".join(surfaces), bounds[:-1], bounds[1:], entries)
        for token, start, end in zip(tokens, starts, ends, strict=True):
            token.start, token.end = start, end
        return tokens

    def _find_words(self, text: str, firsts: Sequence[int] = (0,)) -> Array:
        if _length(text) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(text):,} characters is past the limit of {LONGEST_TEXT:,}: split it up"
            )
        composed, offsets = compose(text)
        if len(composed) == len(text) and not self._ignores_spaces:
            return self._model.find_words(composed, firsts)
        starts, ends = np.asarray(offsets[:-1], np.int32), np.asarray(offsets[1:], np.int32)
        if self._ignores_spaces:
            composed, kept = without_stray_spaces(composed)
            starts, ends = starts[kept], ends[kept]
        found = self._model.find_words(composed, starts.searchsorted(firsts).tolist())
        found[0], found[1] = starts[found[0]], ends[found[1] - 1]
        return found


# Each kind is imported as it is loaded, so that importing the package doesn't load Numba.
def _lattice(stored: ModelFile) -> _Model:
    from hiragana_ma.lattice.model import LatticeModel

    return LatticeModel(stored)


def _bilstm_crf(stored: ModelFile) -> _Model:
    from hiragana_ma.neural.model import NeuralModel

    return NeuralModel(stored)


def _unigram(stored: ModelFile) -> _Model:
    from hiragana_ma.neural.unigram.model import UnigramModel

    return UnigramModel(stored)


KINDS = {"lattice": _lattice, "bilstm-crf": _bilstm_crf, "unigram": _unigram}


def _length(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"expected a str to analyze, not {type(text).__name__}")
    return len(text)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        length = _length(text)
        if batch and size + length > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length + 1
    if batch:
        yield batch
