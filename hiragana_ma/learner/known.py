"""A learner's own list of known words."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.learner.lines import default_analyzer
from hiragana_ma.learner.words import join_tokens
from hiragana_ma.text.characters import has_japanese, to_hiragana
from hiragana_ma.text.normalize import normalize

# Markup and furigana as Anki keeps them, and a reading or a remark in brackets.
_EXTRAS = re.compile(r"<r[tp]>[^<]*|<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|【[^【】]*】|&nbsp;|[〜~]")
_BETWEEN_CELLS = str.maketrans("\t;、", ",,,")


class KnownWords:
    """Any spelling or form of a word stands for it. One in kana stands for all that are read so."""

    def __init__(self, words: Iterable[str], analyzer: Analyzer | None = None) -> None:
        if isinstance(words, str):
            raise TypeError("known takes many words, not one str")
        listed = sorted({"".join(normalize(word).text.split()) for word in words})
        self._spellings = set(map(to_hiragana, listed))
        self._words = set()
        for tokens in (analyzer or default_analyzer()).pipe(listed):
            parts = list(join_tokens(tokens))
            if parts and all(it.pos.startswith(("助詞", "助動詞", "補助記号")) for it in parts[1:]):
                self._words.add(parts[0].headword)

    def knows(self, headword: str, reading: str) -> bool:
        if headword in self._words or not self._spellings.isdisjoint((to_hiragana(headword), reading)):
            return True
        # Whoever knows 勉強 knows 勉強する.
        return len(headword) > 2 and headword.endswith("する") and self.knows(headword[:-2], reading[:-2])


def listed_words(lines: Iterable[str], name: str = "the list of known words") -> list[str]:
    """The first Japanese cell of each line, be it of a plain list, a CSV file or Anki's export."""
    rows = (normalize(line).text.translate(_BETWEEN_CELLS) for line in lines if not line.startswith("#"))
    words = list(chain.from_iterable(map(_words_in, rows)))
    if not words:
        raise InputError(f"{name} has no Japanese words: list one on each line")
    return words


def _words_in(row: str) -> Iterator[str]:
    cells = (_EXTRAS.sub("", cell).strip() for cell in next(csv.reader([row[: csv.field_size_limit()]]), []))
    if word := next(filter(has_japanese, cells), None):
        yield word
