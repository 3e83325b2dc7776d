"""The school year in which each kanji is taught, by the Ministry of Education's lists."""

from __future__ import annotations

from functools import cache

from hiragana_ma.text.characters import kanji_in

LAST_PRIMARY = 6
SECONDARY = 7  # the rest of the 2,136 for general use
NOT_TAUGHT = 8


def grade_of(word: str) -> int:
    """That of its hardest kanji, or 0 if it has none."""
    return max((_grades().get(kanji, NOT_TAUGHT) for kanji in kanji_in(word)), default=0)


@cache
def _grades() -> dict[str, int]:
    from kanji_lists import JOYO, KYOIKU

    grades = dict.fromkeys(JOYO, SECONDARY) | dict.fromkeys("々〆〇", 1)
    for grade in range(1, LAST_PRIMARY + 1):
        grades |= dict.fromkeys(getattr(KYOIKU, f"GRADE{grade}"), grade)
    return grades
