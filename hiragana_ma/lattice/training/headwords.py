"""Which spellings of a lexeme are one word to its writers: 子供, 子ども and こども, but not 帰る and 返る."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from hiragana_ma.text.characters import kanji_in

# A rarer way to write a lexeme keeps its headword, but has too little text for statistics of its own.
_OWN_SENSE_SHARE = 0.08
_OWN_SENSE_COUNT = 20


class Headword(NamedTuple):
    spelling: str
    sense: int  # 0 for the lexeme's commonest headword and its rare ones


def choose_headwords(counts: Mapping[str, float]) -> dict[str, Headword]:
    """Group one lexeme's dictionary forms, given how often each is written. Ties go to the earlier."""
    by_count = sorted(counts, key=lambda spelling: -counts[spelling])
    groups: list[list[str]] = []
    for spelling in by_count:
        if kanji := set(kanji_in(spelling)):
            group = next((group for group in groups if _nested(kanji, set(kanji_in(group[0])))), None)
            if group is None:
                groups.append([spelling])
            else:
                group.append(spelling)
    totals = [sum(counts[spelling] for spelling in group) for group in groups]
    enough = max(_OWN_SENSE_COUNT, _OWN_SENSE_SHARE * sum(counts.values()))
    ranked = sorted(zip(totals, groups, strict=True), key=lambda pair: -pair[0]) or [(0, [])]
    # Kana don't say which headword is meant, so they go with the commonest.
    ranked[0][1].extend(spelling for spelling in by_count if not kanji_in(spelling))
    return {
        spelling: Headword(min(group, key=by_count.index), rank if total >= enough else 0)
        for rank, (total, group) in enumerate(ranked)
        for spelling in group
    }


def _nested(first: set[str], second: set[str]) -> bool:
    return first <= second or second <= first
