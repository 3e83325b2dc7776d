"""Which part of a word's reading belongs to its kanji."""

from __future__ import annotations

import re

from hiragana_ma.text.characters import KANJI, to_hiragana

_PIECE = re.compile(f"([{KANJI}][{KANJI}ヵヶ]*)|[^{KANJI}]+")


def furigana(word: str, reading: str) -> list[tuple[str, str]]:
    """The word in pieces, each run of kanji with its hiragana: 思(おも) い 出(だ) す.

    If the word's own kana are not in the reading, it is one piece.
    """
    pieces = list(_PIECE.finditer(word))
    pattern = "".join(["(.+?)" if it[1] else f"({re.escape(to_hiragana(it[0]))})" for it in pieces])
    if parts := re.fullmatch(pattern, to_hiragana(reading)):
        return [(it[0], part if it[1] else "") for it, part in zip(pieces, parts.groups(), strict=True)]
    return [(word, to_hiragana(reading) if any(it[1] for it in pieces) else "")]
