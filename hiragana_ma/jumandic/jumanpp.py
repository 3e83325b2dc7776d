"""Calling Juman++ 2 for its best analyses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from hiragana_ma.corpus.readers.knp import jumandic_word
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.programs import answers, in_full_width

JUMANPP = "jumanpp"

# Of its lattice format: the surface, reading, base form and four layers of tags.
_FIELDS = (5, 7, 8, 9, 11, 13, 15)
_START, _NOTES = 3, 17


def analyze(texts: Sequence[str], analyses: int) -> list[list[tuple[Word, ...]]]:
    """Each text's analyses from the best down. There are none where Juman++ gave up, as on a long line."""
    lines = list(map(in_full_width, texts))
    lattices = answers([JUMANPP, f"--lattice={analyses}"], lines)
    return [
        [words for words in _paths(lattice) if "".join(it.surface for it in words) == "".join(line.split())]
        for line, lattice in zip(lines, lattices, strict=True)
    ]


def _paths(lattice: Sequence[str]) -> list[tuple[Word, ...]]:
    by_rank: dict[int, dict[int, Word]] = defaultdict(dict)
    for row in (line.split("\t") for line in lattice):
        if len(row) > _NOTES and "ランク:" in row[_NOTES]:
            word = jumandic_word([row[field] for field in _FIELDS])
            for rank in row[_NOTES].rpartition("ランク:")[2].split(";"):
                # Entries that it can't tell apart come one after the other.
                by_rank[int(rank)].setdefault(int(row[_START]), word)
    return [
        tuple(word for _, word in sorted(words.items()) if word.surface.strip())
        for _, words in sorted(by_rank.items())
    ]
