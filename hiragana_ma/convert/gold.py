"""Filling in the labels that a gold corpus leaves out, without touching those that it gives."""

from __future__ import annotations

from dataclasses import replace

from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.convert.mecab import prepare
from hiragana_ma.convert.sounds import pronounce, usual_spelling
from hiragana_ma.corpus.sentence import Sentence, Word
from hiragana_ma.text.characters import is_kana, to_katakana

_GRAMMAR = ("pos", "conjugation_type", "conjugation_form", "lemma", "lemma_reading", "base_form", "origin")


def complete_words(dictionary: Dictionary, gold: Sentence, taught: Sentence) -> Sentence:
    """The gold sentence with its empty fields filled. `taught` is the teacher's analysis of its text."""
    taught_words = dict(zip(taught.spans(), taught.words, strict=True))
    words = []
    for word, span in zip(gold.words, gold.spans(), strict=True):
        in_context = taught_words.get(span)
        entries = sorted(dictionary.entries(prepare(word.surface).text), key=lambda entry: entry.cost)
        candidates = [*([in_context] if in_context else []), *(entry.word for entry in entries)]
        word = _fill_from_best(word, candidates, in_context.reading if in_context else "")
        words.append(_fill_sounds(word, _reading_of_parts(taught_words, span)))
    return replace(gold, words=tuple(words))


def _fill_from_best(word: Word, candidates: list[Word], reading_in_context: str) -> Word:
    """Of the candidates that sound right, use the closest to the gold labels, and the first of equals."""
    best = max(
        (candidate for candidate in candidates if _sounds_alike(word, candidate)),
        key=lambda candidate: (*_agreement(word, candidate), candidate.reading == reading_in_context),
        default=None,
    )
    if best is None:
        return word
    fields = ("reading", "pronunciation", *(_GRAMMAR if _is_same_word(word, best) else ()))
    filled = {field: getattr(word, field) or getattr(best, field) for field in fields}
    return word._replace(**filled)


def _sounds_alike(word: Word, candidate: Word) -> bool:
    if word.reading:
        return word.reading == candidate.reading
    # 言う is spelled いう even where it is said ゆう.
    return word.pronunciation in ("", candidate.pronunciation, candidate.reading.replace("イウ", "ユー"))


def _agreement(word: Word, candidate: Word) -> tuple[int, ...]:
    """How well two words agree, the weightiest label first."""
    return (
        _is_same_word(word, candidate),
        sum(map(str.__eq__, word.pos.split("-"), candidate.pos.split("-"))),
        sum(getattr(word, field) == getattr(candidate, field) != "" for field in _GRAMMAR),
    )


def _is_same_word(word: Word, candidate: Word) -> bool:
    """Whether the candidate differs from the gold labels in nothing but the finer parts of speech."""
    return word.pos.partition("-")[0] in ("", candidate.pos.partition("-")[0]) and all(
        getattr(word, field) in ("", getattr(candidate, field))
        for field in ("conjugation_type", "lemma", "lemma_reading")
    )


def _reading_of_parts(taught_words: dict[tuple[int, int], Word], span: tuple[int, int]) -> str:
    """The readings of the teacher's words that make up the span, or "" if none do."""
    start, end = span
    reading = ""
    for stop in range(start + 1, end + 1):
        if (part := taught_words.get((start, stop))) and part.reading:
            reading, start = reading + part.reading, stop
    return reading if start == end else ""


def _fill_sounds(word: Word, reading_of_parts: str) -> Word:
    """Derive the reading and pronunciation of a word that the dictionary lacks."""
    surface, said = prepare(word.surface).text, word.pronunciation
    if word.reading or word.pos.startswith("補助記号"):
        reading = word.reading
    elif is_kana(surface):
        reading = to_katakana(surface)
    elif said in ("", pronounce(reading_of_parts)):
        reading = reading_of_parts
    elif said == pronounce(word.lemma_reading):
        reading = word.lemma_reading
    else:
        reading = usual_spelling(said)
    return word._replace(
        reading=reading, pronunciation=said or (pronounce(reading) if is_kana(reading) else "")
    )
