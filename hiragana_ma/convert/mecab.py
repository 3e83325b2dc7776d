"""Running MeCab on any text, and laying its words back over the text as it was given."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from hiragana_ma.convert.dictionary import CACHED_WORDS, Dictionary, Entry
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.errors import import_extra
from hiragana_ma.text.normalize import Normalized, normalize
from hiragana_ma.text.sentences import piece_pattern

# MeCab's time and memory grow faster than its input, so it gets a long line in pieces.
PIECE = piece_pattern(2000, "。！？、 ")

_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")
_KNOWN_AT_FULL_WIDTH = re.compile(
    r"[!-\-/:-@\[-`{-~]"  # punctuation, but not the full stop, which UniDic would read as 点
    r"|(?<![A-Za-z])[A-Za-z](?![A-Za-z])"  # a letter on its own
    r"|(?<![0-9.,第])[12](?=人(?![前称]))"  # ひとり and ふたり are words, not a number and its counter
)
_WHITESPACE = re.compile(r"\s")
# NUL ends MeCab's input, it takes Ð for a space, and a lone surrogate has no UTF-8.
_UNSAFE = re.compile("[\0Ð\ud800-\udfff]")

_NODE_FORMAT = r"%m\t%phl\t%phr\t%c\t%H\n"


def prepare(text: str) -> Normalized:
    """The text in the form in which UniDic knows it best."""
    text, offsets = normalize(text)
    text = _KNOWN_AT_FULL_WIDTH.sub(lambda narrow: chr(ord(narrow[0]) + _FULL_WIDTH_OFFSET), text)
    return Normalized(make_safe(text), offsets)


def make_safe(text: str) -> str:
    """A text of the same length that MeCab reads whole."""
    return _UNSAFE.sub("\ufffd", _WHITESPACE.sub(" ", text))


class MeCab:
    """MeCab with unidic-lite. It can't be pickled or shared between threads."""

    def __init__(self, user_dictionary: Path | None = None) -> None:
        fugashi = import_extra("fugashi")
        self.dictionary = Dictionary()
        folder = self.dictionary.folder
        # One formatted string, whose lines key a cache, is several times faster than fugashi's nodes.
        options = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-F", _NODE_FORMAT]
        options += ["-u", str(user_dictionary)] if user_dictionary else []
        self._tagger = fugashi.GenericTagger(shlex.join(options))
        self._entry_of_line = lru_cache(CACHED_WORDS)(_parse_line)

    def analyze(self, prepared: str) -> list[Entry]:
        """MeCab's best path through a text that `prepare` or `make_safe` has returned."""
        entries: list[Entry] = []
        for piece in PIECE.findall(prepared):
            *lines, _end_mark = self._tagger.parse(piece).split("\n")
            entries += map(self._entry_of_line, lines)
        return entries


def locate(entries: Sequence[Entry], prepared: str) -> Iterator[tuple[int, int]]:
    """Where each entry starts and ends in the prepared text."""
    end = 0
    for entry in entries:
        start = prepared.index(entry.word.surface, end)
        end = start + len(entry.word.surface)
        yield start, end


def after_spaces(entries: Sequence[Entry], prepared: str) -> set[int]:
    """The indices of the entries that follow a space."""
    if " " not in prepared:
        return set()
    return {index for index, (start, _) in enumerate(locate(entries, prepared)) if prepared[start - 1] == " "}


def words_as_given(entries: Sequence[Entry], text: str, prepared: Normalized) -> tuple[Word, ...]:
    """The entries' words, with the surfaces and spaces of the text that was prepared."""
    if prepared.text == text and " " not in text:
        return tuple([entry.word for entry in entries])
    words, done = [], 0
    for entry, (first, last) in zip(entries, locate(entries, prepared.text), strict=True):
        start, end = prepared.offsets[first], prepared.offsets[last]
        word, surface = entry.word, text[start:end]
        if start > done or surface != word.surface:
            word = word._replace(surface=surface, space_before=text[done:start])
        words.append(word)
        done = end
    return tuple(words)


def _parse_line(line: str) -> Entry:
    surface, left_id, right_id, cost, features = line.split("\t")
    return Entry.parse(surface, features, int(left_id), int(right_id), int(cost))
