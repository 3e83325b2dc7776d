"""The KNP format of Kyoto University's corpora, and JUMAN's, which is the same without phrase lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hiragana_ma.corpus.readers.words import katakana_or_blank, labelled_record
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.unidic import blank_if_unset, join_pos

# Fields are separated by spaces, and a word may itself be a space.
_FIELD = r"(\\ | |[^ ]+)"
_MORPHEME = re.compile(" ".join([_FIELD] * 3 + [r"([^ ]+) \d+"] * 4) + "(?: |$)")
_ESCAPED_SPACES = ("\\ ", "\\␣")
_PHRASE = re.compile(r"\* (\d+ )?-?\d+[DPIA]")
# Comments, the smaller "basic phrases", and the analyses that JUMAN ranked lower.
_IGNORED = re.compile(r"#|\+ (\d+ )?-?\d+[DPIA]|@ ")
# An id ends in the sentence's number, and then in a part's number if brackets were taken out.
_DOCUMENT_ID = re.compile(r"# S-ID:(\S+?)(?:-\d{1,3}){1,2}(?: |$)")


def read(source: Source, encoding: str) -> Iterator[Record]:
    words: list[Word] = []
    lines: list[str] = []
    document, number = "", 0
    starts_phrase: bool | None = None
    for number, line in enumerate(source.lines(encoding), 1):
        if not line.strip():
            continue
        lines.append(line)
        if line.rstrip() == "EOS":
            yield from labelled_record(words, lines, document)
            words, lines, document, starts_phrase = [], [], "", None
        elif word := parse_morpheme(line, starts_phrase):
            words.append(word)
            starts_phrase = None if starts_phrase is None else False
        elif _PHRASE.match(line):
            starts_phrase = True
        elif words and line.startswith("# S-ID:"):
            raise InputError.at(source.name, number, "a new sentence begins before the last one's EOS")
        elif sentence_id := _DOCUMENT_ID.match(line):
            document = sentence_id[1]
        elif not _IGNORED.match(line):
            problem = f"expected a morpheme of 11 space-separated fields, a phrase or EOS, not {line[:40]!r}"
            raise InputError.at(source.name, number, problem)
    if words:
        raise InputError.at(source.name, number, "the last sentence has no EOS; is the file cut short?")


def parse_morpheme(line: str, starts_phrase: bool | None = None) -> Word | None:
    morpheme = _MORPHEME.match(line)
    return jumandic_word(morpheme.groups(), starts_phrase) if morpheme else None


def jumandic_word(fields: Sequence[str], starts_phrase: bool | None = None) -> Word:
    surface, readings, lemma, pos, sub_pos, c_type, c_form = fields
    return Word(
        " " if surface in _ESCAPED_SPACES else surface,
        join_pos((pos, sub_pos)),
        blank_if_unset(c_type),
        blank_if_unset(c_form),
        lemma=lemma,
        base_form=lemma,
        # A list such as た/ほか means that the reading was left open, so none of it is a label.
        reading="" if "/" in readings else katakana_or_blank(readings),
        starts_phrase=starts_phrase,
    )
