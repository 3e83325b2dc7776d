"""The scripts that training writes words in."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping, Sequence

from hiragana_ma.convert import UnreadableError, spell
from hiragana_ma.convert.sounds import spelling_by_ear
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.training.alphabet import fits_alphabet
from hiragana_ma.lattice.training.halves import Spelled
from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana, to_katakana

# "picturebook" keeps katakana and has no kanji. "half-1" is a word's likeliest way to keep only some.
HALVES = ("half-1", "half-2", "half-3", "half-4")
LISTED = ("original", "kana", "school", "picturebook", *HALVES)
# The lexicon doesn't hold these, since rules lead to them. They teach where words end.
RESPELLED = ("sound", "slips", "full-size", "old", "stretched")
SCRIPTS = LISTED + RESPELLED

_FULL_SIZE = str.maketrans("ぁぃぅぇぉゃゅょっ", "あいうえおやゆよつ")
_OLD_ENDINGS = str.maketrans("わいうえお", "はひふへは")
_OLD_LONG_VOWELS = {"しょう": "せう", "きょう": "けふ", "ちょう": "てう"}
_OLD_LONG_VOWELS |= {"よう": "やう", "そう": "さう", "ろう": "らう"}
_OLD_LONG_VOWEL = re.compile("|".join(_OLD_LONG_VOWELS))
_OFTEN_STRETCHED = ("形容詞", "副詞", "感動詞", "助動詞", "助詞-終助詞", "接尾辞", "形状詞", "動詞")
_STRETCHES = ("ー", "ー", "ーー", "ーーー", "〜", "〜", "〜〜", "~")
_SMALL_VOWELS = str.maketrans("アイウエオ", "ぁぃぅぇぉ")


def write_all(
    words: Sequence[Word], scripts: Sequence[str], halves: Mapping[Spelled, Sequence[str]]
) -> list[list[str]]:
    """For each script, the words in it."""
    rows: dict[str, list[str]] = {}
    choices = [halves.get((word.surface, word.reading)) for word in words]
    for script in scripts:
        if script in HALVES:
            rank = HALVES.index(script)
            rows[script] = [
                it[rank % len(it)] if it else usual for it, usual in zip(choices, rows["school"], strict=True)
            ]
        else:
            rows[script] = [_write(word, script) for word in words]
    return list(rows.values())


def _write(word: Word, script: str) -> str:
    """A word in a script, or as it stands if it can't be read."""
    match script:
        case "picturebook":
            return _write(word, "kana") if has_kanji(word.surface) else word.surface
        case "full-size":
            return _write(word, "kana").translate(_FULL_SIZE)
        case "old":
            return _in_old_kana(word, _write(word, "school"))
        case "stretched":
            return _stretched(word, _write(word, "picturebook"))
    try:
        spelling = spell(word, script)
    except UnreadableError:
        return word.surface
    return spelling if fits_alphabet(spelling) else word.surface


def _in_old_kana(word: Word, spelling: str) -> str:
    """Only roughly, since the true spelling of a long vowel depends on the word's history."""
    if word.lemma == "居る":
        return spelling.replace("い", "ゐ", 1)
    if (
        word.origin == "和"
        and not word.pos.startswith(("形容詞", "助動詞"))
        and "イ音便" not in word.conjugation_form
    ):
        spelling = spelling[:1] + spelling[1:].translate(_OLD_ENDINGS)
    return _OLD_LONG_VOWEL.sub(lambda it: _OLD_LONG_VOWELS[it[0]], spelling).translate(_FULL_SIZE)


def _stretched(word: Word, spelling: str) -> str:
    if not (word.pos.startswith(_OFTEN_STRETCHED) and is_kana(spelling)):
        return spelling
    choice = zlib.crc32(repr(word).encode())
    place = max(len(spelling) - choice % 2, 1)
    vowel = spelling_by_ear(to_katakana(spelling[place - 1]) + "ー")[-1]
    marks = *_STRETCHES, vowel.translate(_SMALL_VOWELS), 2 * to_hiragana(vowel)
    return spelling[:place] + marks[choice // 2 % len(marks)] + spelling[place:]
