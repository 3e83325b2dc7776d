"""Words with only some of their kanji, as those who are still learning them write: 学こう, でん車."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import combinations, pairwise, product

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.text.characters import has_kanji, is_kana, kanji_in
from hiragana_ma.text.furigana import furigana
from hiragana_ma.text.grades import SECONDARY, grade_of

Spelled = tuple[str, str]  # letters, and their reading

_MOST_KANJI = 4
_MOST_KANA = 4  # to a kanji
_NEVER_FIRST = "ぁぃぅぇぉゃゅょっんー"


def half_spellings(words: Iterable[Word], wanted: Container[Spelled]) -> dict[Spelled, list[str]]:
    """For each wanted surface and reading, the ways to keep some kanji, the likeliest first.

    What each kanji reads as is learned from all the words. 今日 and 大人 can't be divided, so have none.
    """
    pieces = {
        (it.surface, it.reading): furigana(it.surface, it.reading)
        for it in words
        if has_kanji(it.surface) and is_kana(it.reading) and "々" not in it.surface
    }
    divide = KanjiReadings(run for word in pieces.values() for run in word).divide
    found = {}
    for word, runs in pieces.items():
        if word in wanted and 1 < len(kanji_in(word[0])) <= _MOST_KANJI:
            divided = [it for run in runs for it in divide(run)]
            if spellings := list(_spellings(divided)):
                found[word] = spellings
    return found


class KanjiReadings:
    """In how many short words a kanji has a reading: first by all divisions, then by the best ones."""

    def __init__(self, runs: Iterable[Spelled]) -> None:
        short = {run for run in runs if len(run[0]) < 3 and run[1]}
        self._support = Counter(it for run in short for division in _divisions(run) for it in division)
        self._support = Counter(it for run in short for it in self.divide(run))

    def divide(self, run: Spelled) -> list[Spelled]:
        """The division that other words bear out best, or else the run whole."""
        scored = [
            (math.prod(max(self._support[it] - 1, 0) for it in parts), parts) for parts in _divisions(run)
        ]
        score, best = max(scored, default=(0, []))
        return best if score else [run]


def _divisions(run: Spelled) -> Iterator[list[Spelled]]:
    kanji, reading = run
    if 0 < len(reading) <= _MOST_KANA * len(kanji):
        for cuts in combinations(range(1, len(reading)), len(kanji) - 1):
            if not any(reading[cut] in _NEVER_FIRST for cut in cuts):
                parts = [reading[start:end] for start, end in pairwise((0, *cuts, len(reading)))]
                yield list(zip(kanji, parts, strict=True))


def _spellings(pieces: list[Spelled]) -> Iterator[str]:
    """Easier kanji are the likelier to be kept, and none from beyond primary school is."""
    grades = [grade_of(letters) for letters, _ in pieces]
    choices = [
        (True,) if not grade else (False,) if grade >= SECONDARY else (True, False) for grade in grades
    ]
    ranked = []
    for keeps in product(*choices):
        kept = [grade for grade, keep in zip(grades, keeps, strict=True) if grade and keep]
        dropped = [grade for grade, keep in zip(grades, keeps, strict=True) if not keep]
        spelling = "".join([it[0] if keep else it[1] for it, keep in zip(pieces, keeps, strict=True)])
        if (
            kept
            and dropped
            and all(reading for (_, reading), grade in zip(pieces, grades, strict=True) if grade)
        ):
            ranked.append((max(max(kept) - min(dropped), -1), max(kept) > 2, -len(kept), spelling))
    return (spelling for *_, spelling in sorted(ranked))
