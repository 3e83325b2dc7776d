"""The sounds of kana, and the way between a word's ordinary spelling and its pronunciation."""

from __future__ import annotations

import re
import unicodedata

_VOWELS = dict(zip("AIUEO", "アイウエオ", strict=True))
_USUAL_LENGTHENERS = _VOWELS | {"E": "イ", "O": "ウ"}
_SAID_ALIKE = str.maketrans("ヂヅヲヰヱ", "ジズオイエ")
_LONG_VOWEL = re.compile("([ァ-ヺ])ー")


def pronounce(reading: str) -> str:
    """トウキョウ as トーキョー."""
    said: list[str] = []
    for kana in reading:
        vowel = _vowel_of(said[-1]) if said else ""
        lengthens = kana in (_VOWELS.get(vowel), _USUAL_LENGTHENERS.get(vowel))
        said.append("ー" if lengthens else kana)
    return "".join(said).translate(_SAID_ALIKE)


def usual_spelling(pronunciation: str) -> str:
    """センセー as センセイ, and トーキョー as トウキョウ."""
    return _spell_long_vowels(pronunciation, _USUAL_LENGTHENERS)


def spelling_by_ear(pronunciation: str) -> str:
    """センセー as センセエ, and オトーサン as オトオサン, as children write them."""
    return _spell_long_vowels(pronunciation, _VOWELS)


def onset(reading: str) -> str:
    """The first letter of a reading in Nihon-shiki romanization: K for カイ, and H for フン."""
    return unicodedata.name(reading[0], " ").rpartition(" ")[2][:1] if reading else ""


def _spell_long_vowels(pronunciation: str, lengtheners: dict[str, str]) -> str:
    return _LONG_VOWEL.sub(lambda long: long[1] + lengtheners.get(_vowel_of(long[1]), "ー"), pronunciation)


def _vowel_of(kana: str) -> str:
    """A, I, U, E or O, from a name like KATAKANA LETTER KA; something else for ン, ッ and ー."""
    return "" if kana == "ッ" else unicodedata.name(kana, "")[-1:]
