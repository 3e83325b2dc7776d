"""Bringing the words of any labelled format to the conventions of `Word`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Sentence, Word
from hiragana_ma.text.characters import KATAKANA, has_kanji, to_katakana
from hiragana_ma.unidic import without_gloss

_ANY_KATAKANA = re.compile(f"[{KATAKANA}ー]")
_SPACE_OR_NOT = re.compile(r"\s+|\S+")


def katakana_or_blank(field: str) -> str:
    """A reading in katakana. Analyzers repeat the surface of a word they can't read, which is no reading."""
    reading = to_katakana(field)
    return reading if _ANY_KATAKANA.search(reading) and not has_kanji(reading) else ""


def unidic_word(
    surface: str, grammar: Sequence[str], lemma: str, lemma_reading: str, pronunciation: str, **others: Any
) -> Word:
    """A word from UniDic's fields. `grammar` is its part of speech, conjugation type and conjugation form."""
    pos, conjugation_type, conjugation_form = grammar
    return Word(
        surface,
        pos,
        conjugation_type,
        conjugation_form,
        lemma=without_gloss(lemma),
        lemma_reading=katakana_or_blank(lemma_reading),
        pronunciation=katakana_or_blank(pronunciation.strip()),
        **others,
    )


def labelled_record(
    words: Iterable[Word], lines: Sequence[str], document: str = "", genre: str = ""
) -> Iterator[Record]:
    """The record of a sentence with these words, or none if they are all whitespace."""
    sentence = Sentence.from_words(_without_whitespace(words), document=document, genre=genre)
    if sentence.words:
        yield Record(sentence, lines)


def _without_whitespace(words: Iterable[Word]) -> Iterator[Word]:
    space, phrase_opened = "", False
    for word in words:
        if not space and word.surface.split() == [word.surface]:
            yield word
            continue
        if len(word.surface.split()) > 1:
            # The parts of New York share its part of speech, but not its lemma or reading.
            word = Word(
                word.surface, word.pos, space_before=word.space_before, starts_phrase=word.starts_phrase
            )
        space += word.space_before
        phrase_opened = phrase_opened or bool(word.starts_phrase)
        for piece in _SPACE_OR_NOT.findall(word.surface):
            if piece.isspace():
                space += piece
            else:
                starts_phrase = None if word.starts_phrase is None else phrase_opened
                yield word._replace(surface=piece, space_before=space, starts_phrase=starts_phrase)
                space, phrase_opened = "", False
