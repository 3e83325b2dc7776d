"""Numbering the characters, and saying what kind each is."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np

from hiragana_ma.lattice import tables
from hiragana_ma.lattice.tables import Array
from hiragana_ma.text import characters
from hiragana_ma.text.normalize import folding_table
from hiragana_ma.text.respelling import rules_by_letter

_CODE_POINTS = 0x323B1  # one past the last kanji, and then a symbol that stands for all the rest
_SMALL = "ぁぃぅぇぉゃゅょゎゕゖっ"
_KANA = _SMALL + "".join(c for c in map(chr, range(ord("ぁ"), ord("ゖ") + 1)) if c not in _SMALL) + "ゝゞー"
_PATTERNS = {
    tables.LINE_BREAK: re.compile("[\n\r]"),
    tables.SPACE: re.compile(r"\s"),
    tables.HIRAGANA: re.compile(f"[{characters.HIRAGANA}]"),
    tables.KATAKANA: re.compile(f"[{characters.KATAKANA}]"),
    tables.LONG_MARK: re.compile("ー"),
    tables.EARLY_KANJI: re.compile(f"[{''.join(characters.EARLY_KANJI)}々]"),
    tables.KANJI: re.compile(f"[{characters.KANJI}]"),
    tables.DIGIT: re.compile(r"\d"),
}


@cache
def kind_of(character: str) -> int:
    for kind, pattern in _PATTERNS.items():
        if pattern.match(character):
            return kind
    return tables.LETTER if unicodedata.category(character)[0] in "LM" else tables.SYMBOL


def build_alphabet(spellings: Iterable[str]) -> dict[str, Array]:
    """The character tables, with an id for each kana and for each character of the spellings."""
    others = set().union(*spellings, characters.to_katakana(_KANA), rules_by_letter()) - set(_KANA)
    known = [*_KANA, *sorted(others)]
    id_of = {character: tables.KIND_COUNT + i for i, character in enumerate(known)}
    folded = [chr(folding_table().get(code, code)) for code in range(_CODE_POINTS)]
    kinds = list(range(tables.KIND_COUNT))
    return {
        "character_ids": np.array([id_of.get(c) or kind_of(c) for c in folded], np.uint16),
        "character_kinds": np.array(kinds + [kind_of(c) for c in known], np.uint8),
        "character_sounds": np.array(kinds + [id_of[characters.to_hiragana(c)] for c in known], np.uint16),
    }


def fits_alphabet(spelling: str) -> bool:
    """Whether a lattice could ever hold the spelling as a word."""
    return bool(spelling) and all(ord(c) < _CODE_POINTS - 1 and not c.isspace() for c in spelling)
