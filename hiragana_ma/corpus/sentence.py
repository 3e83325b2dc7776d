"""The one sentence type that readers, the converter and training all share."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from hiragana_ma.text.normalize import normalize


class Word(NamedTuple):
    """A word and its labels. A label that the source doesn't give is empty."""

    surface: str
    pos: str = ""  # levels joined by hyphens: 助詞-係助詞
    conjugation_type: str = ""
    conjugation_form: str = ""
    lemma: str = ""  # without UniDic's gloss: ドア, not ドア-door
    lemma_reading: str = ""
    base_form: str = ""  # the dictionary form, spelled as in this text
    reading: str = ""  # the surface in katakana, in ordinary spelling: ハ, トウキョウ
    pronunciation: str = ""  # the surface as it is said: ワ, トーキョー
    origin: str = ""  # 和, 漢, 外, 混, 固 or 記号
    space_before: str = ""
    starts_phrase: bool | None = None


class Ruby(NamedTuple):
    """A reading printed over `text[start:end]`."""

    start: int
    end: int
    reading: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, with words if it is labelled and with ruby if it was printed so.

    Words hold no whitespace. With the space before each, they spell the text up to its trailing space.
    """

    text: str
    words: tuple[Word, ...] = ()
    ruby: tuple[Ruby, ...] = ()
    document: str = ""
    genre: str = ""

    @classmethod
    def from_words(cls, words: Iterable[Word], **details: Any) -> Sentence:
        words = tuple(words)
        return cls("".join([word.space_before + word.surface for word in words]), words, **details)

    def fingerprint(self) -> int:
        """64 bits that stand for the text, whatever its spaces and the width of its characters."""
        text = "".join(normalize(self.text).text.split())
        return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())

    def spans(self) -> list[tuple[int, int]]:
        """Where each word starts and ends in the text."""
        spans, end = [], 0
        for word in self.words:
            start = end + len(word.space_before)
            end = start + len(word.surface)
            spans.append((start, end))
        return spans
