"""Evaluation sets as JSON Lines: a sentence a line, whose words each come as written, in kana and by ear."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from hiragana_ma.corpus.readers.words import labelled_record
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.text.characters import to_katakana
from hiragana_ma.unidic import without_gloss


def read(source: Source, encoding: str) -> Iterator[Record]:
    for number, line in enumerate(source.lines(encoding), 1):
        if not line.strip():
            continue
        try:
            words = [_word(token) for token in json.loads(line)["tokens"]]
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            problem = (
                f'expected {{"tokens": [{{"orth": ..., "pos": ...}}]}} ({type(error).__name__}: {error})'
            )
            raise InputError.at(source.name, number, problem) from error
        yield from labelled_record(words, [line])


def _word(token: dict[str, Any]) -> Word:
    surface, pos, gap = token["orth"], token["pos"].strip(), token.get("gap", "")
    if not surface or gap.strip():
        raise ValueError("orth must not be empty, and a gap must be whitespace")
    return Word(
        "".join(surface),
        pos,
        lemma=without_gloss(token.get("lemma") or ""),
        reading=to_katakana(token.get("kana", "")),
        pronunciation=to_katakana(token.get("sound", "")),
        space_before=gap,
        starts_phrase=bool(token.get("phrase")),
    )
