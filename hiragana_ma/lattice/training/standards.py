"""All that a lattice's training has to be told about a dictionary and its tags."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.jumandic import dictionary as jumandic
from hiragana_ma.lattice.tables import COST_PER_NAT, DIGIT, HIRAGANA, KANJI, KATAKANA, LETTER, SYMBOL, Search
from hiragana_ma.unidic import Feature


class Manner(NamedTuple):
    """A way in which training lines are written out."""

    share: float  # of the lines, in proportion to the other manners
    script: str
    other_share: float = 0.0  # of its words, which are in the other script all the same
    other_script: str = "kana"
    spaced: bool = False


@dataclass(frozen=True)
class Standard:
    entries: Callable[[], Iterable[Feature]]  # the preferred of like entries first
    # What an unknown word may be, by its kind of character. The first stands in for any other.
    unknown_words: Mapping[int, Sequence[str]]
    function_words: tuple[str, ...]  # parts of speech, or their first levels
    light_verb: str
    sentence_ends: tuple[str, ...]
    manners: Sequence[Manner]
    search: Search
    unseen_count: float  # what a dictionary's word that the text lacks counts as
    respells: bool = False  # reads half kanji, katakana for hiragana, and what text/respelling.py lists
    has_subjects: bool = False  # chooses among homophones by the whole sentence
    knows_every_word: bool = False  # of its text. Otherwise it takes only those that recur.
    numeral: str = ""  # if set, words of this part of speech are found in pieces and joined: 1,200万
    as_published: Callable[[Feature], Feature] = lambda entry: entry

    def is_function_word(self, word: Word) -> bool:
        return word.pos.startswith(self.function_words) or word.lemma == self.light_verb


_NOUN, _NAME = "名詞-普通名詞-一般", "名詞-固有名詞-一般"
_IN_KANA = (_NOUN, _NAME, "名詞-固有名詞-人名-一般", "名詞-固有名詞-地名-一般", "副詞", "感動詞-一般")

UNIDIC = Standard(
    entries=lambda: Dictionary().features(),
    unknown_words={
        HIRAGANA: _IN_KANA,
        KATAKANA: _IN_KANA,
        KANJI: (_NOUN, _NAME),
        LETTER: (_NOUN, _NAME),
        DIGIT: ("名詞-数詞",),
        SYMBOL: ("補助記号-一般",),
    },
    function_words=("助詞", "助動詞", "補助記号-読点"),
    light_verb="為る",
    sentence_ends=("補助記号-句点", "補助記号-括弧閉"),
    manners=(
        Manner(0.40, "kana"),
        Manner(0.08, "kana", spaced=True),
        Manner(0.22, "original"),
        Manner(0.07, "school"),
        Manner(0.04, "school", 0.5, "picturebook"),
        Manner(0.02, "school", 0.5, "picturebook", spaced=True),
        Manner(0.07, "picturebook"),
        Manner(0.05, "picturebook", spaced=True),
        Manner(0.04, "picturebook", 0.25, "original"),
        Manner(0.01, "picturebook", 0.15, "original", spaced=True),
        Manner(0.025, "half-1"),
        Manner(0.010, "half-1", 0.3, "picturebook", spaced=True),
        Manner(0.010, "original", 0.3, "half-1"),
        *(Manner(0.005, "school", 0.3, script) for script in ("half-2", "half-3", "half-4")),
        Manner(0.080, "sound"),
        Manner(0.040, "kana", 0.4, "slips"),
        Manner(0.010, "school", 0.4, "slips", spaced=True),
        Manner(0.020, "full-size"),
        Manner(0.020, "old"),
        Manner(0.015, "picturebook", 0.3, "stretched"),
    ),
    respells=True,
    has_subjects=True,
    search=Search(),
    unseen_count=0.15,
)

_NOUNS = ("名詞-普通名詞", "名詞-サ変名詞", "名詞-固有名詞", "名詞-人名", "名詞-地名", "名詞-組織名")

# It is made to label ordinary text for other models, so it reads little else.
JUMANDIC = Standard(
    entries=jumandic.read_entries,
    unknown_words={
        HIRAGANA: (*_NOUNS, "副詞", "感動詞"),
        KATAKANA: (*_NOUNS, "副詞", "感動詞"),
        KANJI: _NOUNS,
        LETTER: (*_NOUNS, "特殊-記号"),
        DIGIT: ("名詞-数詞",),
        SYMBOL: ("特殊-記号",),
    },
    function_words=("助詞", "助動詞", "判定詞", "特殊-読点"),
    light_verb="する",
    sentence_ends=("特殊-句点",),
    manners=(Manner(0.95, "original"), Manner(0.05, "kana")),
    search=Search(beam=6, margin=8 * COST_PER_NAT, doubt=10 * COST_PER_NAT),
    unseen_count=0.6,
    knows_every_word=True,
    numeral="名詞-数詞",
    as_published=jumandic.as_published,
)
