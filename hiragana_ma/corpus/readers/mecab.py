"""MeCab's output: unidic-lite's tab-separated default, or UniDic's or IPADIC's comma-separated features."""

from __future__ import annotations

import csv
from collections.abc import Iterator

from hiragana_ma.corpus.readers.words import katakana_or_blank, labelled_record, unidic_word
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.unidic import blank_if_unset, join_pos

# The number of features tells the dictionary. UniDic's releases differ in where, if anywhere, `kana` is.
_UNIDIC_KANA_FIELD = {17: None, 26: 17, 29: 20}
_UNIDIC_UNKNOWN_FIELDS = 6
_IPADIC_FIELDS = 9
_IPADIC_UNKNOWN_TAIL = ["*", "*", "*"]


def read(source: Source, encoding: str) -> Iterator[Record]:
    words: list[Word] = []
    lines: list[str] = []
    number = 0
    for number, line in enumerate(source.lines(encoding), 1):
        if not line.strip():
            continue
        lines.append(line)
        if line.rstrip(" ") == "EOS":
            yield from labelled_record(words, lines)
            words, lines = [], []
            continue
        try:
            words.append(_word(line))
        except (ValueError, csv.Error) as problem:
            raise InputError.at(source.name, number, str(problem)) from None
    if words:
        raise InputError.at(source.name, number, "the last sentence has no EOS; is the file cut short?")


def _word(line: str) -> Word:
    surface, *columns = line.split("\t")
    if surface and len(columns) == 1:
        return _from_features(surface, next(csv.reader([columns[0].rstrip(" ")])))
    # The accent type, which comes last, is missing before UniDic 2.1.2.
    if surface and len(columns) in (6, 7):
        pronunciation, lemma_reading, lemma, *grammar = map(blank_if_unset, columns[:6])
        return unidic_word(surface, grammar, lemma, lemma_reading, pronunciation)
    raise ValueError(f"expected EOS, or a word, a tab and its features, not {line[:40]!r}")


def _from_features(surface: str, features: list[str]) -> Word:
    if len(features) == _UNIDIC_UNKNOWN_FIELDS or features[4:] == _IPADIC_UNKNOWN_TAIL:
        return Word(surface, join_pos(features[:4]))
    if len(features) != _IPADIC_FIELDS and len(features) not in _UNIDIC_KANA_FIELD:
        raise ValueError(f"{len(features)} features, where IPADIC has 9 and UniDic has 17, 26 or 29")
    fields = [blank_if_unset(feature) for feature in features]
    grammar = (join_pos(fields[:4]), fields[4], fields[5])
    if len(fields) == _IPADIC_FIELDS:
        lemma = fields[6]
        reading, pronunciation = map(katakana_or_blank, fields[7:])
        return Word(surface, *grammar, lemma, base_form=lemma, reading=reading, pronunciation=pronunciation)
    lemma_reading, lemma, _, pronunciation, base_form, _, origin = fields[6:13]
    kana_field = _UNIDIC_KANA_FIELD[len(fields)]
    word = unidic_word(
        surface, grammar, lemma, lemma_reading, pronunciation, base_form=base_form, origin=origin
    )
    return word._replace(reading=katakana_or_blank(fields[kana_field])) if kana_field else word
