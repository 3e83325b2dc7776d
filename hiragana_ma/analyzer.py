"""Texts in, tokens out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from hiragana_ma.adapt.user_words import UserWord, UserWords, read_user_words
from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.errors import InputError, ModelError, needing_extra
from hiragana_ma.files import LONGEST_LINE
from hiragana_ma.loading import lasting_name, load_model
from hiragana_ma.model_file import locate
from hiragana_ma.text.normalize import may_compose
from hiragana_ma.text.prepared import Prepared, prepare
from hiragana_ma.text.sentences import sentence_spans
from hiragana_ma.tokens import RatedToken, Token

if TYPE_CHECKING:
    import pandas as pd

    from hiragana_ma.files import StrPath
    from hiragana_ma.lattice.model import LatticeModel
    from hiragana_ma.lattice.tables import Array

LONGEST_TEXT = LONGEST_LINE
LONGEST_FOR_NBEST, MOST_ANALYSES = 4000, 512
SPACES = ("boundary", "ignore")
_BATCH_CHARACTERS = 4000


class TextAnalyzer(Protocol):
    """What every analyzer and every peer is to those who compare them."""

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]: ...


class Analyzer:
    """Splits Japanese into UniDic short units, be it in hiragana, with spaces, or with kanji.

    `model` is the name of a shipped model or the path of a model file. `user_words` is a CSV or TSV file, or
    a list of words. Spaces end words, unless `spaces` is "ignore", for text with stray ones inside its words.
    Threads may share an analyzer, and it pickles.
    """

    def __init__(
        self, model: StrPath = "default", *, user_words: UserWords | None = None, spaces: str = "boundary"
    ) -> None:
        if spaces not in SPACES:
            raise InputError(f"spaces must be {' or '.join(SPACES)}, not {spaces!r}")
        listed = read_user_words(user_words or ())
        self._ignores_spaces = spaces == "ignore"
        self._model, self._card = load_model(model, listed)
        name = lasting_name(model)
        self._recipe = name, tuple(listed), spaces, locate(name).stat().st_mtime_ns

    def __reduce__(self) -> tuple[Callable[..., Analyzer], tuple[object, ...]]:
        return _unpickle, self._recipe

    @property
    def card(self) -> Mapping[str, Any]:
        """The recipe that made the model, with its data and their terms."""
        return self._card

    def __call__(self, text: str) -> list[Token]:
        """The text's words in order. They hold no whitespace, and cover every other character."""
        return self._tokens(text, *self._find_words(text).tolist())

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
        return (
            tokens
            for batch in text_batches(texts, _BATCH_CHARACTERS)
            for tokens in self._analyze_together(batch)
        )

    def sentences(self, text: str) -> list[list[Token]]:
        """The text's words, by sentence. A quotation stays whole, with the sentence that it is in."""
        tokens = self(text)
        firsts = np.searchsorted([it.start for it in tokens], [start for start, _ in sentence_spans(text)])
        return [
            tokens[first:last] for first, last in pairwise([*firsts.tolist(), len(tokens)]) if first < last
        ]

    def dataframe(self, texts: str | Iterable[str]) -> pd.DataFrame:
        """A row for each token. The column `text` counts the texts, or has the index of a Series."""
        with needing_extra("pandas"):
            from hiragana_ma.compat.frames import token_frame

        return token_frame(self, texts)

    def candidates(self, word: str) -> list[Token]:
        """The dictionary's words that are spelled so, commonest first. A model without one has none."""
        if not hasattr(self._model, "candidates"):
            return []
        model = self._lattice()
        return [model.token(word, it) for it in model.candidates(prepare(word, False).text)]

    def constrained(self, text: str, constraints: Constraints) -> list[Token]:
        """The best analysis that has these words and boundaries."""
        return self.nbest(text, 1, constraints)[0]

    def tag(self, words: Iterable[str | Sequence[str]]) -> list[Token]:
        """A token for each word of a text that is already split. A word may be (word, part of speech)."""
        if isinstance(words, str):
            raise TypeError("tag takes a list of words: for a text with spaces, pass text.split()")
        rows = [(word,) if isinstance(word, str) else word for word in words]
        bounds = pairwise(accumulate((len(row[0]) for row in rows), initial=0))
        fixed = [FixedWord(*span, *row[1:]) for span, row in zip(bounds, rows, strict=True)]
        return self.constrained("".join([row[0] for row in rows]), Constraints(fixed))

    def nbest(self, text: str, n: int, constraints: Constraints | None = None) -> list[list[Token]]:
        """Up to `n` analyses, the best first. There are fewer if the rest are very unlikely."""
        from hiragana_ma.lattice.constrained import analyses_of

        if not 0 < n <= MOST_ANALYSES:
            raise InputError(f"the number of analyses must be from 1 to {MOST_ANALYSES}, not {n}")
        if n > 1 and _length(text) > LONGEST_FOR_NBEST:
            raise InputError(
                f"several analyses are given for up to {LONGEST_FOR_NBEST:,} characters: split it up"
            )
        prepared, moved = self._prepare(text), None
        if constraints:
            constraints.check(text)
            moved = constraints.within(prepared)
            moved.check(prepared.text)
        found = analyses_of(self._lattice(), prepared.text, n, moved)
        analyses = [self._tokens(text, *prepared.restore(it).tolist()) for it in found]
        return list(map(constraints.enforce, analyses)) if constraints else analyses

    def with_confidence(self, text: str) -> list[RatedToken]:
        """What calling the analyzer gives, with each token's chance of being right."""
        from hiragana_ma.lattice.confidence import confidences

        model, prepared = self._lattice(), self._prepare(text)
        found = model.find_words(prepared.text)
        chances = confidences(model, prepared.text, found).tolist()
        pairs = zip(self._tokens(text, *prepared.restore(found).tolist()), chances, strict=True)
        return [
            RatedToken(it.surface, it.start, it.end, it.pos, it.lemma, it.entry, chance)
            for it, chance in pairs
        ]

    def _lattice(self) -> LatticeModel:
        from hiragana_ma.lattice.model import LatticeModel

        if not isinstance(self._model, LatticeModel):
            raise ModelError("alternatives and constraints need a lattice model, such as the default")
        return self._model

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
        if not self._ignores_spaces and _length(text) <= LONGEST_TEXT and not may_compose(text):
            return self._model.find_words(text, firsts)
        prepared = self._prepare(text)
        return prepared.restore(self._model.find_words(prepared.text, prepared.offsets(firsts)))

    def _prepare(self, text: str) -> Prepared:
        if _length(text) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(text):,} characters is past the limit of {LONGEST_TEXT:,}: split it up"
            )
        return prepare(text, self._ignores_spaces)


# A pool of processes unpickles its function for every task.
@lru_cache(maxsize=2)
def _unpickle(model: str, user_words: Sequence[UserWord], spaces: str, _changed: int) -> Analyzer:
    return Analyzer(model, user_words=user_words, spaces=spaces)


def _length(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"expected a str to analyze, not {type(text).__name__}")
    return len(text)


def text_batches(texts: Iterable[str], characters: int) -> Iterator[list[str]]:
    """Each has up to so many characters, or one longer text."""
    batch: list[str] = []
    size = 0
    for text in texts:
        length = _length(text)
        if batch and size + length > characters:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length + 1
    if batch:
        yield batch
