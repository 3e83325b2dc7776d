"""CoNLL-U, with the UniDic labels that UD Japanese and this package's analyzer put in XPOS and MISC."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from hiragana_ma.corpus.readers.words import katakana_or_blank, labelled_record
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.unidic import without_gloss

_COLUMNS = 10
_ID = re.compile(r"([0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|(?P<empty_node>\.[0-9]+))?")
_TEXT = re.compile(r"#\s*text\s*= ?(.*)")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
# UD Japanese appends the conjugation type to these: 動詞-一般-五段-ラ行, 助動詞-助動詞-タ.
_POS_AND_CONJUGATION = re.compile(
    r"(助動詞|(?:動詞|形容詞)-(?:一般|非自立可能)|接尾辞-(?:動詞|形容詞)的)-(.+)"
)
_SPACE = re.compile(r"\s*")

_NumberedLines = list[tuple[int, str]]


def read(source: Source, encoding: str) -> Iterator[Record]:
    document = ""
    for is_blank, run in groupby(enumerate(source.lines(encoding), 1), key=lambda item: not item[1].strip()):
        if is_blank:
            continue
        block, text = list(run), None
        for number, line in block:
            if comment := _TEXT.match(line):
                text = comment[1]
            elif comment := _NEW_DOCUMENT.match(line):
                document = (comment[1] or "").strip() or f"{source.path.as_posix()}:{number}"
        lines = [line for _, line in block]
        yield from labelled_record(_words(source, block, text), [*lines, ""], document)


def _words(source: Source, block: _NumberedLines, text: str | None) -> Iterator[Word]:
    position, space = 0, ""
    for number, columns in _token_rows(source, block):
        misc = {
            key: value for key, _, value in (item.partition("=") for item in columns[9].strip().split("|"))
        }
        surface = columns[1]
        # The text comment, where there is one, knows the spaces exactly: full-width ones, or two in a row.
        if text is not None:
            surface = surface.strip()
            space = gap[0] if (gap := _SPACE.match(text, position)) else ""
            if not text.startswith(surface, position + len(space)):
                raise InputError.at(source.name, number, f"{surface!r} is not what comes next in '# text'")
            position += len(space) + len(surface)
        yield _word(surface, space, columns, misc)
        space = "" if misc.get("SpaceAfter") == "No" else " "
    if text is not None and (rest := text[position:].strip()):
        raise InputError.at(source.name, block[-1][0], f"the words stop short of {rest[:20]!r} in '# text'")


def _token_rows(source: Source, block: _NumberedLines) -> Iterator[tuple[int, list[str]]]:
    """The rows that spell the text: a multiword token stands for its parts, and empty nodes spell nothing."""
    last_word = last_covered = 0
    for number, line in block:
        if line.startswith("#"):
            continue
        columns = line.split("\t")
        if len(columns) != _COLUMNS:
            problem = f"CoNLL-U has {_COLUMNS} tab-separated columns, but this line has {len(columns)}"
            raise InputError.at(source.name, number, problem)
        if not (row_id := _ID.fullmatch(columns[0])) or not columns[1]:
            raise InputError.at(source.name, number, f"expected a word's number and form, not {line[:20]!r}")
        if row_id["empty_node"]:
            continue
        word_number = int(row_id[1])
        if word_number != last_word + 1:
            problem = f"expected word {last_word + 1}, not {word_number}; is a word or a blank line missing?"
            raise InputError.at(source.name, number, problem)
        if word_number > last_covered:
            yield number, columns
        if row_id["last"]:
            last_covered = int(row_id["last"])
        else:
            last_word = word_number


def _word(surface: str, space: str, columns: list[str], misc: dict[str, str]) -> Word:
    lemma, universal_pos, pos = ("" if column == "_" else column for column in columns[2:5])
    conjugation_type = ""
    if conjugating := _POS_AND_CONJUGATION.fullmatch(pos):
        pos, conjugation_type = conjugating.groups()
    unidic = [*next(csv.reader([misc.get("UnidicInfo", "")])), *[""] * 5]
    lemma_reading, lexeme, _, base_form, pronunciation = unidic[:5]
    return Word(
        surface,
        pos or universal_pos,
        misc.get("ConjugationType", conjugation_type),
        misc.get("ConjugationForm", ""),
        lemma=without_gloss(lexeme) or lemma,
        lemma_reading=katakana_or_blank(lemma_reading),
        base_form=base_form,
        reading=katakana_or_blank(misc.get("Reading", "")),
        pronunciation=katakana_or_blank(misc.get("Pronunciation", pronunciation)),
        space_before=space,
        starts_phrase=misc["BunsetuBILabel"] == "B" if "BunsetuBILabel" in misc else None,
    )
