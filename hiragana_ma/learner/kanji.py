"""Kana text in kanji, and any text in the kanji of a school year."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from html import escape

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath
from hiragana_ma.learner.cues import sketches
from hiragana_ma.learner.lines import analyzed_lines
from hiragana_ma.learner.writing_model import KIND, load_writing_model
from hiragana_ma.per_word import once_per_word
from hiragana_ma.spelling import HALF_KANJI, STRETCHED, inflect, standard_reading
from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana, to_katakana
from hiragana_ma.text.furigana import furigana
from hiragana_ma.text.grades import NOT_TAUGHT, SECONDARY, grade_of
from hiragana_ma.text.normalize import normalize
from hiragana_ma.tokens import Token

GRADES = range(SECONDARY + 1)

_inflect = lru_cache(2**15)(inflect)


def write_kanji(
    text: str,
    grade: int | None = None,
    *,
    ruby: bool = False,
    analyzer: Analyzer | None = None,
    writing_model: StrPath = KIND,
) -> str:
    """The text as people would spell it. Words that have their kanji already keep them.

    With a `grade`, a word with any kanji of a later school year is in kana. With `ruby`, the result is HTML.
    """
    if grade is not None and grade not in GRADES:
        raise InputError(f"grade must be a school year from 1 to 6, or 7 for secondary school, not {grade!r}")
    pieces = _pieces(text, NOT_TAUGHT if grade is None else grade, analyzer, writing_model)
    if not ruby:
        return "".join([letters for letters, _ in pieces])
    return "".join([_with_ruby(letters, word) if word else escape(letters) for letters, word in pieces])


@once_per_word
def is_respellable(token: Token) -> bool:
    is_mark = token.pos.startswith(("補助記号", "記号")) or token.surface.isascii()
    return not (token.is_unknown or is_mark) and is_kana(token.reading) and token.headword.isalpha()


def _pieces(
    text: str, grade: int, analyzer: Analyzer | None, writing_model: StrPath
) -> Iterator[tuple[str, Token | None]]:
    """Each word as it is to be written, and each stretch between words."""
    model, end = load_writing_model(writing_model), 0
    for tokens in analyzed_lines(text, analyzer):
        line = sketches(tokens)
        for at, token in enumerate(tokens):
            if token.start > end:
                yield text[end : token.start], None
            letters, end = token.surface, token.end
            if _awaits_spelling(token):
                letters = _spelled(token, model.dictionary_form(token, line, at))
            if grade < NOT_TAUGHT and grade_of(normalize(letters).text) > grade:
                letters = _in_kana(token)
            yield letters, token
    yield text[end:], None


@once_per_word
def _awaits_spelling(token: Token) -> bool:
    """Kanji are the author's own choice, and so are katakana among other letters."""
    typed = normalize(token.surface).text
    if has_kanji(typed):
        return token.variant == HALF_KANJI
    is_hiragana = to_katakana(typed) != typed
    return is_respellable(token) and (is_hiragana or token.variant != "")


def _spelled(token: Token, dictionary_form: str) -> str:
    letters = _inflect(dictionary_form, token.feature)
    if has_kanji(token.surface):
        return token.normalized
    if letters.isascii() or not letters.isalpha():
        return token.surface
    # よぉ is no mistake, and has no kanji to gain.
    is_hiragana = is_kana(letters) and to_hiragana(letters) == letters
    return token.surface if token.variant == STRETCHED and is_hiragana else letters


@once_per_word
def _reading(token: Token) -> str:
    """Empty for a kanji that no reading is known for."""
    reading = standard_reading(token.feature) if token.variant else token.reading
    return reading if is_kana(reading) else ""


def _in_kana(token: Token) -> str:
    if not has_kanji(normalize(token.surface).text) and token.variant in ("", STRETCHED):
        return token.surface
    reading = _reading(token)
    if not reading or token.origin == "外":
        return reading or token.surface
    # Katakana in a word stay: 消しゴム is けしゴム.
    return "".join([kana or letters for letters, kana in furigana(normalize(token.normalized).text, reading)])


def _with_ruby(letters: str, token: Token) -> str:
    if not (has_kanji(letters) and (reading := _reading(token))):
        return escape(letters)
    return "".join(
        f"<ruby>{escape(piece)}<rp>(</rp><rt>{escape(kana)}</rt><rp>)</rp></ruby>" if kana else escape(piece)
        for piece, kana in furigana(letters, reading)
    )
