"""Users' lists of words: CSV or TSV, with the word alone or with its reading, part of speech and lemma."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, display_name, read_lines
from hiragana_ma.text.characters import has_japanese, is_kana, to_katakana
from hiragana_ma.text.normalize import normalize
from hiragana_ma.unidic import blank_if_unset, join_pos

MOST_WORDS = 200_000
LONGEST_WORD = 100


class UserWord(NamedTuple):
    word: str
    """In its dictionary form."""
    reading: str = ""
    pos: str = ""
    lemma: str = ""
    conjugation_type: str = ""


UserWords = StrPath | Iterable[str | Sequence[str]]

_HEADINGS = {
    "word": (
        "word",
        "words",
        "surface",
        "term",
        "単語",
        "語",
        "表記",
        "表層形",
        "見出し",
        "見出し語",
        "語句",
    ),
    "reading": ("reading", "kana", "yomi", "読み", "よみ", "ヨミ", "読み方", "ふりがな", "フリガナ"),
    "pos": ("pos", "part of speech", "品詞"),
    "lemma": ("lemma", "語彙素", "原形", "基本形"),
    "conjugation_type": ("conjugation_type", "conjugation type", "活用型"),
}
_FIELD_OF = {heading: name for name, headings in _HEADINGS.items() for heading in headings}
_DELIMITER = re.compile("[\t,;]")
_COST = re.compile(r"-?\d*")


def read_user_words(source: UserWords, encoding: str | None = None) -> list[UserWord]:
    """From a file, or from words that are each a string or a row of one."""
    if isinstance(source, str | os.PathLike):
        return parse_user_words(read_lines(source, encoding), display_name(source))
    return _checked(
        ((n, [it] if isinstance(it, str) else it) for n, it in enumerate(source, 1)), "user words"
    )


def parse_user_words(lines: Iterable[str], name: str) -> list[UserWord]:
    return _checked(_rows(lines, name), name)


def _cells(lines: Iterable[str], name: str) -> Iterator[tuple[int, list[str]]]:
    kept = ["" if line.startswith(("#", "sep=")) else line + "\n" for line in islice(lines, 2 * MOST_WORDS)]
    # The first line with several cells tells, so that the comma in a later word is no delimiter.
    marks = next(filter(None, (_DELIMITER.findall(re.sub('"[^"]*"', "", line)) for line in kept)), [","])
    reader = csv.reader(
        kept, delimiter="\t" if "\t" in marks else marks[0], skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise InputError.at(name, reader.line_num, f"{error}; is a quotation mark left open?") from None


def _rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, Sequence[str]]]:
    columns = None
    held: list[tuple[int, Sequence[str]]] = []
    for number, cells in _cells(lines, name):
        fields = [_FIELD_OF.get(cell.casefold()) for cell in cells]
        if columns is None and "word" in fields and (not held or len(cells) > 1):
            # Anything above the headings is a title.
            columns, held = fields, []
        elif any(cells) and columns is None:
            held.append((number, _from_mecab(cells) if _is_mecabs(cells) else cells))
        elif any(cells) and columns and fields != columns:
            labelled = dict(zip(columns, cells, strict=False))
            yield number, [labelled.get(field, "") for field in UserWord._fields]
    yield from held


def _is_mecabs(cells: Sequence[str]) -> bool:
    return (
        len(cells) > len(UserWord._fields)
        and all(map(_COST.fullmatch, cells[1:4]))
        and has_japanese(cells[4])
    )


def _from_mecab(cells: Sequence[str]) -> UserWord:
    """A row of a MeCab dictionary, in UniDic's layout or IPADIC's. Its ids and its cost are not needed."""
    features = [*map(blank_if_unset, cells[4:]), *[""] * 26]
    is_unidics = len(cells) > 13
    lemma, reading = (features[7], features[17] or features[6]) if is_unidics else features[6:8]
    is_base_form = not features[5] or features[5].startswith(("終止形", "基本形"))
    conjugation = features[4] * is_unidics if is_base_form else f"{features[4]} {features[5]}"
    return UserWord(cells[0], reading, join_pos(features[:4]), lemma, conjugation)


def _checked(rows: Iterable[tuple[int, Sequence[str]]], name: str) -> list[UserWord]:
    words = []
    for number, row in rows:
        word = UserWord(*(normalize(cell).text.strip() for cell in row[: len(UserWord._fields)] or [""]))
        word = word._replace(reading=to_katakana("".join(word.reading.split())))
        if problem := next(
            chain(_problems(word), [f"a list may have {MOST_WORDS:,} words"] * (number > MOST_WORDS)), ""
        ):
            raise InputError.at(name, number, problem)
        words.append(word)
    return list(dict.fromkeys(words))


def _problems(word: UserWord) -> Iterator[str]:
    if not word.word:
        yield "the word is missing"
    if max(map(len, word)) > LONGEST_WORD:
        yield f"a word or a label may have {LONGEST_WORD} characters"
    if len(word.word.split()) > 1:
        yield f"{word.word!r} has a space, which no word may: list its parts apart"
    if word.reading and not is_kana(word.reading.replace("・", "")):
        yield f"the reading {word.reading!r} is not kana; the columns are word, reading, POS and lemma"
