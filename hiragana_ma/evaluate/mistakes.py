"""Which parts of speech an analyzer confuses, and its commonest errors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from hiragana_ma.evaluate.measures import Span
from hiragana_ma.evaluate.results import Confusion, Mistake

# What stands for the part of speech found, where the word's boundaries were not.
SPLIT_OTHERWISE = ""

_MISTAKES_KEPT = 15
_CONTEXT = 12
_LONGEST_MISTAKE = 40


class MistakeLog:
    def __init__(self) -> None:
        self._confusions: Counter[tuple[str, str]] = Counter()
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[str, str, str]] = {}

    def add(self, text: str, expected: list[Span], found: list[Span]) -> None:
        found_as = {word[:2]: word.pos1 for word in found}
        self._confusions.update((word.pos1, found_as.get(word[:2], SPLIT_OTHERWISE)) for word in expected)
        for ours, theirs in _disagreements(expected, found):
            start, end = ours[0].start, ours[-1].end
            if end - start <= _LONGEST_MISTAKE:
                kind = _describe(text, ours), _describe(text, theirs)
                self._mistakes[kind] += 1
                example = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
                self._examples.setdefault(kind, example)

    def confusions(self) -> list[Confusion]:
        return [Confusion(*pair, count) for pair, count in self._confusions.most_common()]

    def commonest(self) -> list[Mistake]:
        return [
            Mistake(*it, count, *self._examples[it])
            for it, count in self._mistakes.most_common(_MISTAKES_KEPT)
        ]


def _disagreements(expected: list[Span], found: list[Span]) -> Iterator[tuple[list[Span], list[Span]]]:
    """The stretches between boundaries that both have, in which the words or their parts of speech differ."""
    found_until = {word.end: number for number, word in enumerate(found, 1)}
    ours_done = theirs_done = 0
    for number, word in enumerate(expected, 1):
        if word.end in found_until:
            ours, theirs = expected[ours_done:number], found[theirs_done : found_until[word.end]]
            if [it[:3] for it in ours] != [it[:3] for it in theirs]:
                yield ours, theirs
            ours_done, theirs_done = number, found_until[word.end]


def _describe(text: str, words: list[Span]) -> str:
    return " ".join(f"{text[word.start : word.end]}/{word.pos1}" for word in words)
