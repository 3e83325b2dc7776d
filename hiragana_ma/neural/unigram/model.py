"""A unigram tagger as an analyzer's model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hiragana_ma.jit import announcing_compilation
from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.pieces import as_input
from hiragana_ma.neural.unigram.trained import Trained
from hiragana_ma.text.characters import has_kanji
from hiragana_ma.text.normalize import compose
from hiragana_ma.tokens import GuessedEntry, Token
from hiragana_ma.unidic import Feature


class TaggedEntry(NamedTuple):
    surface: str
    headword: str
    tag: Tag
    is_disputed: bool

    @property
    def feature(self) -> Feature:
        return GuessedEntry(self.surface, self.tag.pos).feature._replace(
            cType=self.tag.conjugation_type,
            cForm=self.tag.conjugation_form,
            lemma=self.headword,
            orthBase=self.headword,
        )

    @property
    def is_unknown(self) -> bool:
        return True


class UnigramModel:
    def __init__(self, stored: ModelFile) -> None:
        self._trained = Trained.unpack(stored)
        self._tags = self._trained.heads.whole_tags
        with announcing_compilation():
            self.find_words("あ")

    def find_words(self, text: str, firsts: Sequence[int] = ()) -> Array:
        """Three rows: the words' starts, their ends, and twice their tags, plus one if disputed."""
        words = self._trained.find_words(*as_input(text))
        words[2] = 2 * words[2] + words[3]
        return words[:3]

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        tokens = []
        for start, end, number in zip(starts, ends, entries, strict=True):
            pos, entry = _labels(text[start:end], self._tags[number // 2], number % 2 == 1)
            tokens.append(Token(entry.surface, start, end, pos, entry.headword, entry))
        return tokens


# A word keeps its entry, by which the output formats remember how they wrote it.
@lru_cache(20_000)
def _labels(surface: str, tag: Tag, is_disputed: bool) -> tuple[str, TaggedEntry]:
    tag = tag if has_kanji(surface) else tag.in_kana
    return tag.pos, TaggedEntry(surface, tag.base_form(compose(surface).text), tag, is_disputed)
