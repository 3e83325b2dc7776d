"""Splitting text into sentences in linear time, with each quotation kept whole."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from hiragana_ma.text.characters import HIRAGANA

_OPENERS = "「『（(【〈《〔“｢"
_CLOSERS = "」』））】〉》〕”｣"
# Writers mix the two widths of parenthesis within one pair.
_CLOSER_OF = dict(zip(_OPENERS, _CLOSERS, strict=True))
_SAME_CLOSER = {")": "）"}
_STOPS = "。｡．！？!?‼⁇⁈⁉"

_LINE = re.compile(r"[^\n\r\u2028\u2029]+")
_BRACKET = re.compile(f"[{_OPENERS}{_CLOSERS})]")
_OPENER_OR_STOP = re.compile(f"(?P<opener>[{_OPENERS}])|[{_STOPS}][{_STOPS}{_CLOSERS})]*")
_INSIDE_A_WORD = re.compile(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ][．!?][0-9A-Za-z０-９Ａ-Ｚａ-ｚ]")
_CONTINUATION = re.compile(rf"\s*[{HIRAGANA}、，,{_STOPS}]")
_SPACE = re.compile(r"\s*")


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. Only whitespace lies between them, and a line end ends one."""
    for line in _LINE.finditer(text):
        for start, end in _spans_in_line(line[0].rstrip()):
            yield line.start() + start, line.start() + end


def piece_pattern(longest: int, breaks: str) -> re.Pattern[str]:
    """Matches a line piece by piece, ending each after one of the character class `breaks` if it can."""
    return re.compile(f".{{1,{longest}}}(?:$|(?<=[{breaks}]))|.{{{longest}}}")


def _spans_in_line(line: str) -> Iterator[tuple[int, int]]:
    bracket_ends = _bracket_ends(line)
    start = position = _after_space(line, 0)
    while mark := _OPENER_OR_STOP.search(line, position):
        if mark["opener"]:
            position = bracket_ends.get(mark.start(), mark.end())
            # 「行こう。」 is a sentence, unless と言った or the like goes on from it.
            is_whole_quotation = mark.start() == start and line[max(start, position - 2)] in _STOPS
            ends = is_whole_quotation and not _CONTINUATION.match(line, position)
        else:
            position = mark.end()
            ends = not _INSIDE_A_WORD.match(line, max(0, position - 2)) or position == 1
        if ends:
            yield start, position
            start = position = _after_space(line, position)
    if start < len(line):
        yield start, len(line)


def _bracket_ends(line: str) -> dict[int, int]:
    """For each opening bracket, the offset after its partner. One that is never closed hides nothing."""
    ends: dict[int, int] = {}
    stack: list[tuple[str, int]] = []
    awaited: Counter[str] = Counter()
    for bracket in _BRACKET.finditer(line):
        if closer := _CLOSER_OF.get(bracket[0]):
            stack.append((closer, bracket.start()))
            awaited[closer] += 1
            continue
        found = _SAME_CLOSER.get(bracket[0], bracket[0])
        while awaited[found]:
            closer, opened_at = stack.pop()
            awaited[closer] -= 1
            if closer == found:
                ends[opened_at] = bracket.end()
                break
    return ends


def _after_space(line: str, position: int) -> int:
    space = _SPACE.match(line, position)
    return space.end() if space else position
