"""The standard spelling of a word that was typed in another."""

from __future__ import annotations

from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana, to_katakana
from hiragana_ma.text.normalize import normalize
from hiragana_ma.text.respelling import Habit, habits_between, spell_out_iterations
from hiragana_ma.unidic import Feature

MISSPELLED, STRETCHED, OLD, HALF_KANJI, KATAKANA = "misspelled", "stretched", "old", "half-kanji", "katakana"

# These have no one right spelling, so any that the dictionary lists will do.
_FREELY_SPELLED = ("外", "固", "記号")


class Spelling(NamedTuple):
    normalized: str
    variant: str = ""


def standard_base(feature: Feature) -> str:
    """The reading of the dictionary form: スゴイ for すごーく, and オモウ for おもひ."""
    listed, lexeme = feature.formBase, feature.lForm
    is_variant = listed != lexeme and feature.goshu not in _FREELY_SPELLED and _is_respelling(listed, lexeme)
    return lexeme if is_variant else listed


def standard_reading(feature: Feature) -> str:
    """The reading of the word itself: スゴク for すごーく."""
    base = standard_base(feature)
    if feature.cType == "*":
        return feature.form if base == feature.formBase else base
    if feature.cForm.startswith(("終止形", "連体形")) and _is_respelling(feature.form, base):
        return base
    stem = len(commonprefix([feature.formBase, feature.form]))  # noqa: RUF071 (these are words, not paths)
    inflected = base[: len(base) - len(feature.formBase) + stem] + feature.form[stem:]
    return inflected if _is_respelling(feature.form, inflected) else feature.form


def inflect(dictionary_form: str, feature: Feature) -> str:
    """Another spelling of the word, in its form: 帰る as 帰っ, for the feature of かえっ."""
    reading = standard_reading(feature)
    if not is_kana(reading):
        return feature.orth
    base = to_hiragana(standard_base(feature))
    kana = len(commonprefix([to_hiragana(dictionary_form)[::-1], base[::-1]]))  # noqa: RUF071
    stem, ending = dictionary_form[: len(dictionary_form) - kana], reading[len(base) - kana :]
    # Letters that the form leaves alone keep their script, as in サボる.
    kept = len(commonprefix([to_katakana(dictionary_form[len(stem) :]), ending]))  # noqa: RUF071
    is_katakana = to_katakana(dictionary_form) == dictionary_form
    return dictionary_form[: len(stem) + kept] + (ending if is_katakana else to_hiragana(ending))[kept:]


@lru_cache(2**15)
def spelling_of(surface: str, feature: Feature, is_unknown: bool) -> Spelling:
    typed = normalize(surface).text
    if is_unknown or not (is_kana(feature.form) and (has_kanji(typed) or is_kana(typed[0]))):
        return Spelling(surface)
    in_full = spell_out_iterations(typed)
    letters, listed = to_hiragana(in_full), (to_hiragana(feature.orth), to_hiragana(feature.kana))
    if feature.goshu in _FREELY_SPELLED and (letters in listed or typed == feature.orth):
        return Spelling(in_full, OLD * (in_full != typed))
    written = _with_standard_ending(feature)
    standard = (
        written if has_kanji(typed) or typed == feature.orth else to_hiragana(standard_reading(feature))
    )
    habits = habits_between(letters, to_hiragana(standard))
    if habits is None:
        if letters in listed:
            return Spelling(typed)
        is_longer = len(letters) > len(standard)
        return Spelling(standard, HALF_KANJI if has_kanji(typed) else STRETCHED if is_longer else MISSPELLED)
    # Cries and sound words, such as わーわー, may have the long vowel mark.
    if Habit.STRETCHED in habits or (habits and "ー" in letters and feature.pos1 in ("感動詞", "副詞")):
        return Spelling(standard, STRETCHED)
    if Habit.OLD in habits or in_full != typed:
        return Spelling(standard, OLD)
    if habits:
        return Spelling(standard, MISSPELLED)
    is_folded = typed not in (letters, feature.orth)
    return Spelling(standard, KATAKANA) if is_folded else Spelling(typed)


def _with_standard_ending(feature: Feature) -> str:
    """The dictionary also lists 思ふ and すごーい, which give 思う and すごい."""
    orth, reading = feature.orth, standard_reading(feature)
    if reading == feature.kana or feature.goshu in _FREELY_SPELLED:
        return orth
    kana = len(commonprefix([to_katakana(orth)[::-1], feature.kana[::-1]]))  # noqa: RUF071
    stem, ending = orth[: len(orth) - kana], reading[len(feature.kana) - kana :]
    return stem + (ending if to_katakana(orth) == orth else to_hiragana(ending))


def _is_respelling(reading: str, standard: str) -> bool:
    return habits_between(to_hiragana(reading), to_hiragana(standard)) is not None
