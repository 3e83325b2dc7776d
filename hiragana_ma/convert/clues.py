"""What the reading model looks at. It weighs each trait of a reading against each cue around the word."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hiragana_ma.convert.counters import is_numeral, last_numeral
from hiragana_ma.convert.dictionary import BOUNDARY, CACHED_WORDS, Entry
from hiragana_ma.convert.sounds import onset
from hiragana_ma.ranker.weights import ALWAYS
from hiragana_ma.text.characters import has_kanji, to_katakana

_COST_GAPS = (-1, 0, 250, 500, 1000, 1500, 2000, 3000, 4000, 5000, 6500, 8000, 10_000)
_SINO_JAPANESE_SHARES = (0.05, 0.15, 0.25)


class _Neighbour(NamedTuple):
    before: tuple[str, ...]
    after: tuple[str, ...]
    name: str


def context_cues(
    before: Sequence[Entry], entries: Sequence[Entry], index: int, style: Sequence[str]
) -> list[str]:
    """The cues for `entries[index]`. `before` holds the words already read, after two boundaries."""
    left2, left = _as_neighbour(before[-2]), _as_neighbour(before[-1])
    right, right2 = map(_as_neighbour, [*entries[index + 1 : index + 3], BOUNDARY, BOUNDARY][:2])
    return [
        ALWAYS,
        *style,
        *left.before,
        *right.after,
        f"{left2.name} {left.name} _",
        f"{left.name} _ {right.name}",
        f"_ {right.name} {right2.name}",
        f"{left2.name} _ _",
        f"_ _ {right2.name}",
    ]


def style_cues(entries: Sequence[Entry]) -> tuple[str, ...]:
    """Whether a sentence is bookish, modern or polite: 家 is うち in a story and いえ in a report."""
    origins = [entry.feature.goshu for entry in entries]
    bookish = bisect(_SINO_JAPANESE_SHARES, origins.count("漢") / (len(origins) + 4))
    modern = "外" in origins or "*" in origins
    polite = any(entry.word.lemma in ("です", "ます") for entry in entries[-4:])
    return f"style {bookish}", f"modern {modern} polite {polite}"


@lru_cache(CACHED_WORDS)
def traits(entry: Entry) -> tuple[str, ...]:
    """A reading's own name, its kind of word, and the sound changes that it shows."""
    feature = entry.feature
    found = [_stem_and_reading(entry), f"{entry.word.pos} {feature.goshu}"]
    if feature.iType != "*":
        found.append(f"starts {feature.iType} {feature.iForm}")
    if feature.fType != "*":
        found.append(f"ends {feature.fType} {feature.fForm}")
    return tuple(found)


def rival_marks(found: Entry, rival: Entry, cost_gap: int) -> tuple[str, ...]:
    """How a rival compares with the entry that MeCab found. Marks are weighed apart from the context."""
    return _marks(found, rival, bisect(_COST_GAPS, cost_gap))


@lru_cache(CACHED_WORDS)
def _marks(found: Entry, rival: Entry, gap: int) -> tuple[str, ...]:
    kin = "same word" if found.word.lemma_reading == rival.word.lemma_reading else "other word"
    return f"{kin} at {gap}", f"{found.word.surface} {found.word.reading} to {rival.word.reading}"


def _stem_and_reading(entry: Entry) -> str:
    """行っ and 行け as 行 イ-, so that the forms of a verb learn from each other."""
    stem, reading, ending = to_katakana(entry.word.surface), entry.word.reading, ""
    while stem and stem[-1] == reading[-1:]:
        stem, reading, ending = stem[:-1], reading[:-1], "-"
    return f"{stem} {reading}{ending}"


@lru_cache(CACHED_WORDS)
def _as_neighbour(entry: Entry) -> _Neighbour:
    word, feature = entry.word, entry.feature
    name = word.lemma or word.surface
    kind = f"{feature.pos1} {feature.goshu} {'kanji' if has_kanji(word.surface) else 'kana'}"
    shared = [f"word {word.surface}", f"pos {word.pos}", f"kind {kind}"]
    before = [*shared, f"letter {word.surface[-1:]}", f"sound {word.reading[-1:]} {feature.pos2}"]
    after = [*shared, f"letter {word.surface[:1]}", f"sound {onset(word.lemma_reading)} {kind}"]
    if is_numeral(entry):
        before.append(f"number {last_numeral(word.surface)}")
    if feature.cForm != "*":
        before.append(f"form {feature.cForm}")
    return _Neighbour(tuple([f"< {cue}" for cue in before]), tuple([f"> {cue}" for cue in after]), name)
