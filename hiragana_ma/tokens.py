"""What an analyzer gives for each word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hiragana_ma.spelling import spelling_of
from hiragana_ma.text.characters import is_kana, to_katakana
from hiragana_ma.text.normalize import normalize
from hiragana_ma.unidic import Feature, blank_if_unset


class Entry(Protocol):
    """What a dictionary says of a word. Most programs never ask, so it may be decoded on demand."""

    @property
    def feature(self) -> Feature: ...

    @property
    def headword(self) -> str: ...

    @property
    def is_unknown(self) -> bool: ...

    @property
    def is_disputed(self) -> bool: ...


class GuessedEntry(NamedTuple):
    """All that an analyzer without a dictionary can say of a word."""

    headword: str
    pos: str
    is_disputed: bool = False

    @property
    def feature(self) -> Feature:
        word = normalize(self.headword).text
        reading = to_katakana(word) if is_kana(word) else "*"
        return Feature(*self.pos.split("-")[:4])._replace(lemma=self.headword, orth=word, kana=reading)

    @property
    def is_unknown(self) -> bool:
        return True


class ListedEntry(NamedTuple):
    """A word that a user has added, or labelled."""

    feature: Feature
    headword: str
    is_unknown: bool = False
    is_disputed: bool = False


# Not frozen, which would make tokens several times slower to create.
@dataclass(slots=True, unsafe_hash=True)
class Token:
    """One word of a text. It owns its values, so no later call changes it."""

    surface: str
    start: int
    """Where the word starts, in code points into the text as it was given."""
    end: int
    pos: str
    """Every level of the part of speech, joined by hyphens: 助詞-係助詞."""
    lemma: str
    """UniDic's lexeme without its gloss: 僕, 返る, トウキョウ."""
    entry: Entry

    @property
    def headword(self) -> str:
        """The dictionary form as people spell it: 帰る, とても, 東京."""
        return self.entry.headword

    @property
    def normalized(self) -> str:
        """The surface in standard spelling: がっこう for がっこー, and 学校 for 学こう."""
        return spelling_of(self.surface, self.entry.feature, self.entry.is_unknown).normalized

    @property
    def variant(self) -> str:
        """How the surface departs from that: misspelled, stretched, old, half-kanji or katakana."""
        return spelling_of(self.surface, self.entry.feature, self.entry.is_unknown).variant

    @property
    def reading(self) -> str:
        """The surface in katakana, in ordinary spelling: ハ, トウキョウ. Empty where it has none."""
        return blank_if_unset(self.entry.feature.kana)

    @property
    def pronunciation(self) -> str:
        """The surface as it is said: ワ, トーキョー."""
        return blank_if_unset(self.entry.feature.pron)

    @property
    def conjugation_type(self) -> str:
        return blank_if_unset(self.entry.feature.cType)

    @property
    def conjugation_form(self) -> str:
        return blank_if_unset(self.entry.feature.cForm)

    @property
    def origin(self) -> str:
        """和 native, 漢 Sino-Japanese, 外 borrowed, 混 mixed, 固 a name or 記号 a symbol."""
        return blank_if_unset(self.entry.feature.goshu)

    @property
    def is_unknown(self) -> bool:
        """Whether the dictionary lacks the word, so that its labels are guesses."""
        return self.entry.is_unknown

    @property
    def is_disputed(self) -> bool:
        """Whether a unigram tagger's heads disagreed on the word, which makes it far likelier to be wrong."""
        return self.entry.is_disputed

    @property
    def feature(self) -> Feature:
        """UniDic's 26 fields, under fugashi's names."""
        return self.entry.feature

    def __repr__(self) -> str:
        return f"Token({self.surface!r}, {self.start}, {self.end}, {self.pos!r}, {self.lemma!r})"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class RatedToken(Token):
    confidence: float
    """The chance that its boundaries, the first level of its part of speech and its lemma are all right."""
