"""Sentences that a user has corrected, or marked in part."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.corpus.formats import format_of
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, display_name, read_lines
from hiragana_ma.text.characters import is_kana

# In KyTea's notation a backslash makes the next character an ordinary one.
_FULL_WORD = re.compile(r"((?:\\.|[^\s/\\])+)((?:/(?:\\.|[^\s/\\])*)*)(?:\s+|$)")
_PARTIAL_LETTER = re.compile(r"\\?(.)((?:/(?:\\.|[^ |?/\\])*)*)([ |?-]|$)")
_TAG = re.compile(r"/((?:\\.|[^/\\])*)")
_ESCAPE = re.compile(r"\\(.)")


class Marked(NamedTuple):
    text: str
    constraints: Constraints


def read_corrected(path: StrPath, encoding: str | None = None) -> Iterator[Marked]:
    """A labelled corpus format by its ending, or else words with spaces between, as KyTea has them."""
    if format_of(path) == "text":
        return _parse_lines(path, encoding, parse_full)
    return map(_from_sentence, read_corpus(path, encoding=encoding))


def read_partial(path: StrPath, encoding: str | None = None) -> Iterator[Marked]:
    return _parse_lines(path, encoding, parse_partial)


def parse_full(line: str) -> Marked:
    """ぼく/代名詞 は かえる/動詞/帰る"""
    text, words, at = "", [], len(line) - len(line.lstrip())
    while at < len(line):
        found = _FULL_WORD.match(line, at)
        if not found:
            raise InputError(f"expected a word at {line[at : at + 10]!r}; write a slash in a word as \\/")
        start, text, at = len(text), text + _ESCAPE.sub(r"\1", found[1]), found.end()
        words.append(_fixed(start, len(text), found[2]))
    return _checked(text, Constraints(words))


def parse_partial(line: str) -> Marked:
    """ぼ-く|は か え る: | is a boundary, - is none, and a space or ? leaves it open."""
    text, words, boundaries, joins, start, at = "", [], [], [], 0, 0
    line = line.strip()
    while at < len(line):
        found = _PARTIAL_LETTER.match(line, at)
        if not found:
            raise InputError(f"expected |, -, ? or a space after {line[at]!r}: each letter has one after it")
        text, tags, mark, at = text + found[1], found[2], found[3], found.end()
        if tags:
            words.append(_fixed(start, len(text), tags))
        if mark == "-" and not tags:
            joins.append(len(text))
        else:
            start = len(text)
            boundaries += [start] * (mark == "|")
    return _checked(text, Constraints(words, boundaries, joins))


def _fixed(start: int, end: int, tags: str) -> FixedWord:
    """After the part of speech, a tag in kana is a reading, and any other a lemma."""
    pos, *others = [_ESCAPE.sub(r"\1", tag) for tag in _TAG.findall(tags)] or [""]
    readings = [tag for tag in others if is_kana(tag)]
    lemmas = [tag for tag in others if tag and not is_kana(tag)] + readings[1:]
    return FixedWord(start, end, pos, "".join(lemmas[:1]), "".join(readings[:1]))


def _checked(text: str, constraints: Constraints) -> Marked:
    constraints.check(text)
    return Marked(text, constraints)


def _parse_lines(path: StrPath, encoding: str | None, parse: Callable[[str], Marked]) -> Iterator[Marked]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        try:
            marked = parse(line)
        except InputError as error:
            raise InputError.at(display_name(path), number, str(error)) from None
        if marked.text.strip():
            yield marked


def _from_sentence(sentence: Sentence) -> Marked:
    if not sentence.words:
        raise InputError(f"a corrected sentence needs its words, and this has none: {sentence.text[:30]}")
    pairs = zip(sentence.spans(), sentence.words, strict=True)
    # Whoever corrects a lemma or a tag seldom corrects the other columns too.
    return Marked(sentence.text, Constraints([FixedWord(*span, it.pos, it.lemma) for span, it in pairs]))
