"""Making corrections stick where counts alone don't: stretches of text, and the words to put there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from hiragana_ma.lattice.tables import Array
from hiragana_ma.text.normalize import fold

Row = tuple[int, int, int]  # a word's start, end and entry

_KEY = 2  # letters by which a stretch is looked up


class Corrections:
    def __init__(self, sentences: Sequence[tuple[str, Array, list[Row]]]) -> None:
        """From each sentence's text, the words that the model finds in it, and the right ones."""
        self._rules: defaultdict[str, dict[str, list[Row]]] = defaultdict(dict)
        for text, found, right in sentences:
            for rows in _disputed(found, right):
                self._add(text, rows)
        # Where corrections conflict, a whole sentence outranks a part of one, and the last its like.
        for _ in range(2):
            for text, found, right in sentences:
                if _rows(self.apply(text, found)) != right:
                    self._add(text, right)

    def _add(self, text: str, rows: list[Row]) -> None:
        first = rows[0][0]
        stretch = text[first : rows[-1][1]]
        rules = self._rules[stretch[:_KEY]]
        rules[stretch] = [(start - first, end - first, entry) for start, end, entry in rows]
        self._rules[stretch[:_KEY]] = {it: rules[it] for it in sorted(rules, key=len, reverse=True)}

    def apply(self, text: str, found: Array) -> Array:
        """A stretch is put right only if the words that were found start and end with it."""
        if not self._rules:
            return found
        text, rows, result, done = fold(text), _rows(found), [], 0
        ends = {end for _, end, _ in rows}
        for row in rows:
            if (start := row[0]) < done:
                continue
            for stretch, right in self._rules_at(text, start):
                if start + len(stretch) in ends and text.startswith(stretch, start):
                    result += [(start + first, start + last, entry) for first, last, entry in right]
                    done = start + len(stretch)
                    break
            else:
                result.append(row)
        return np.array(result, np.int32).reshape(-1, 3).T.copy()

    def _rules_at(self, text: str, start: int) -> Iterator[tuple[str, list[Row]]]:
        yield from self._rules.get(text[start : start + _KEY], {}).items()
        # One letter is a whole sentence, and says nothing of that letter in any other.
        if not (text[max(start - 1, 0) : start] + text[start + 1 : start + 2]).strip():
            yield from self._rules.get(text[start], {}).items()


def _rows(found: Array) -> list[Row]:
    return list(zip(*found.tolist(), strict=True))


def _disputed(found: Array, right: list[Row]) -> Iterator[list[Row]]:
    """Each run of words that were missed, with the two found words on either side of it."""
    agreed = set(_rows(found))
    anchors = [-1, *(at for at, row in enumerate(right) if row in agreed), len(right)]
    for before, after in pairwise(anchors):
        if after - before > 1:
            first = before - 1 if before > 0 and right[before - 1] in agreed else before
            last = after + 1 if after + 1 < len(right) and right[after + 1] in agreed else after
            yield right[max(first, 0) : last + 1]
