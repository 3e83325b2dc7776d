"""Normalization that keeps the way back to the text as it was given.

It has two steps. `compose` makes one character of each base with its marks, which shortens the
text. `fold` then maps variants of a character to one form, which never changes the length.
"""

from __future__ import annotations

import re
import unicodedata
from array import array
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.text.characters import HIRAGANA, KANJI, KATAKANA

_MARKS = (
    "\u3099\u309a\uff9e\uff9f"  # dakuten and handakuten, combining or half-width
    "\u0300-\u036f\u20d0-\u20ff"  # accents and keycaps
    "\u00ad\u200b-\u200d\u2060\ufeff"  # invisible characters
    "\ufe00-\ufe0f\U000e0100-\U000e01ef"  # variation selectors
    "\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # emoji skin tones and tags
)
_FLAG_LETTERS = "\U0001f1e6-\U0001f1ff"
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
_VOICEABLE = "うか-とは-ほゝウカ-トハ-ホヽ"
may_compose = re.compile(f"[{_MARKS}{_FLAG_LETTERS}゛゜]").search
_CLUSTER = re.compile(
    f"[{_FLAG_LETTERS}]{{2}}|[{_VOICEABLE}][゛゜]|\\S(?:\u200d[{_EMOJI}]|[{_MARKS}])++",
)
_COMBINING_FORM = str.maketrans("゛゜\uff9e\uff9f", "\u3099\u309a\u3099\u309a")
_JAPANESE = f"[{HIRAGANA}{KATAKANA}{KANJI}ー〜～ｦ-ﾝ]"
_STRAY_SPACE = re.compile(f"(?<={_JAPANESE})[^\\S\\n\\r]++(?={_JAPANESE})")

# Kangxi radicals (common in text copied from a PDF), compatibility ideographs and width variants.
_FOLDED_BLOCKS = (range(0x2F00, 0x2FD6), range(0xF900, 0xFB00), range(0xFF01, 0xFFE7))


class Normalized(NamedTuple):
    """`text[i:j]` stands for `original[offsets[i]:offsets[j]]`."""

    text: str
    offsets: Sequence[int]


def normalize(text: str) -> Normalized:
    composed, offsets = compose(text)
    return Normalized(fold(composed), offsets)


def compose(text: str) -> Normalized:
    """Join each character with its marks: か and ゛ give が, and an emoji sequence its first emoji."""
    if not may_compose(text):
        return Normalized(text, range(len(text) + 1))
    offsets = array("q")
    done = 0

    def join(cluster: re.Match[str]) -> str:
        nonlocal done
        offsets.extend(range(done, cluster.start() + 1))
        done = cluster.end()
        return unicodedata.normalize("NFC", fold(cluster[0][:3].translate(_COMBINING_FORM)))[0]

    composed = _CLUSTER.sub(join, text)
    offsets.extend(range(done, len(text) + 1))
    return Normalized(composed, offsets)


def without_stray_spaces(text: str) -> tuple[str, NDArray[np.bool_]]:
    """The text without the spaces between its kana and kanji, and which of its characters are left."""
    kept = np.ones(len(text), bool)
    for space in _STRAY_SPACE.finditer(text):
        kept[space.start() : space.end()] = False
    return _STRAY_SPACE.sub("", text), kept


def fold(text: str) -> str:
    """Give kana their full width, and digits, Latin letters and their punctuation their ASCII form."""
    return text.translate(folding_table())


@cache
def folding_table() -> dict[int, int]:
    forms = {code: unicodedata.normalize("NFKC", chr(code)) for block in _FOLDED_BLOCKS for code in block}
    return {code: ord(form) for code, form in forms.items() if len(form) == 1 and ord(form) != code}
