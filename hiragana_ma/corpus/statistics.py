"""Counting a corpus, genre by genre."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.text.characters import HIRAGANA, KANJI, KATAKANA

_HIRAGANA_RUN, _KATAKANA_RUN, _KANJI_RUN = (re.compile(f"[{kind}]+") for kind in (HIRAGANA, KATAKANA, KANJI))


@dataclass
class Counts:
    documents: int = 0  # runs of sentences with one document id
    sentences: int = 0
    words: int = 0
    ruby: int = 0
    characters: int = 0  # other than whitespace
    hiragana: int = 0
    katakana: int = 0
    kanji: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


def count_by_genre(sentences: Iterable[Sentence]) -> dict[str, Counts]:
    by_genre: defaultdict[str, Counts] = defaultdict(Counts)
    last_document: dict[str, str] = {}
    for sentence in sentences:
        counts, text = by_genre[sentence.genre], sentence.text
        if sentence.document and sentence.document != last_document.get(sentence.genre):
            counts.documents += 1
        last_document[sentence.genre] = sentence.document
        counts.sentences += 1
        counts.words += len(sentence.words)
        counts.ruby += len(sentence.ruby)
        counts.characters += sum(map(len, text.split()))
        counts.hiragana += sum(map(len, _HIRAGANA_RUN.findall(text)))
        counts.katakana += sum(map(len, _KATAKANA_RUN.findall(text)))
        counts.kanji += sum(map(len, _KANJI_RUN.findall(text)))
    return dict(sorted(by_genre.items()))
