"""Aozora Bunko's text files. The body of a work is one document, and its ruby is kept."""

from __future__ import annotations

import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from hiragana_ma.corpus.readers.ruby import as_line
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Ruby, Sentence
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.text.characters import HIRAGANA, KANJI, KATAKANA
from hiragana_ma.text.sentences import sentence_spans

# The printer's mark for a character that isn't in the font.
MISSING_CHARACTER = "〓"

_RULE = re.compile(r"-{10,}\s*$")
_COLOPHON = re.compile(r"(翻訳の)?底本[：:]|［＃本文終わり］")
# A note may quote text that has a note of its own.
_NOTE = r"［＃(?:[^［］]|［[^［］]*+］)*+］"
_MARKUP = re.compile(
    rf"※(?P<gaiji>{_NOTE})|{_NOTE}|《(?P<reading>[^《》]++)》|(?P<bar>｜)|(?P<repeat>／″?＼)|(?P<unclosed>［＃)"
)
_REPEAT_MARKS = {"／＼": "〳〵", "／″＼": "〴〵"}
_JIS_CODE = re.compile(r"(?<![0-9-])([12])-([0-9]{1,2})-([0-9]{1,2})(?![0-9-])")
_CODE_POINT = re.compile(r"U\+([0-9A-Fa-f]{4,6})")
# Without a ｜, ruby covers the run of one of these kinds of character that comes before it.
_KINDS = [
    re.compile(f"[{kind}]")
    for kind in (
        f"{KANJI}仝ヶ{MISSING_CHARACTER}",
        f"{KATAKANA}ー",
        HIRAGANA,
        "A-Za-zＡ-Ｚａ-ｚΑ-ωА-я",
        "0-9０-９",
    )
]


def read(source: Source, encoding: str) -> Iterator[Record]:
    for number, line in _body(source, encoding):
        try:
            text, ruby = _parse(line)
        except ValueError as problem:
            raise InputError.at(source.name, number, str(problem)) from None
        for sentence in _sentences(text, deque(ruby), document=source.path.stem):
            yield Record(sentence, (as_line(sentence),))


def _body(source: Source, encoding: str) -> Iterator[tuple[int, str]]:
    """The lines after the title and the ruled-off key to the markup, and before the colophon."""
    place, number = "start", 0
    for number, line in enumerate(source.lines(encoding), 1):
        is_blank, is_rule = not line.strip(), _RULE.match(line)
        if place == "key":
            place = "body" if is_rule else "key"
        elif is_rule and place != "body":
            place = "key"
        elif place == "start":
            place = "start" if is_blank else "title"
        elif place == "title":
            place = "after title" if is_blank else "title"
        elif _COLOPHON.match(line):
            return
        elif not is_blank:
            place = "body"
            yield number, line
    if place == "key":
        raise InputError.at(source.name, number, "the key to the markup has no closing line of hyphens")
    if place in ("title", "after title"):
        raise InputError.at(
            source.name, number, "no text found; a title and a blank line must come before it"
        )


def _parse(line: str) -> tuple[str, list[Ruby]]:
    # One pass, since a gaiji may stand for 《 or ｜ itself and must not then be read as markup.
    characters: list[str] = []
    ruby: list[Ruby] = []
    bar, done = None, 0
    for markup in _MARKUP.finditer(line):
        characters.extend(line[done : markup.start()])
        done = markup.end()
        if markup["gaiji"]:
            characters.extend(_gaiji(markup["gaiji"]))
        elif markup["repeat"]:
            characters.extend(_REPEAT_MARKS[markup["repeat"]])
        elif markup["bar"]:
            bar = len(characters)
        elif markup["reading"]:
            start = _start_of_run(characters, ruby[-1].end if ruby else 0) if bar is None else bar
            reading, _ = _parse(markup["reading"])
            if start < len(characters) and reading:
                ruby.append(Ruby(start, len(characters), reading))
            bar = None
        elif markup["unclosed"]:
            raise ValueError(f"the note {line[markup.start() : done + 20]!r} has no closing ］")
    return "".join(characters) + line[done:], ruby


def _start_of_run(characters: list[str], limit: int) -> int:
    start = max(limit, len(characters) - 1)
    kind = next((kind for kind in _KINDS if characters and kind.match(characters[-1])), None)
    while kind and start > limit and kind.match(characters[start - 1]):
        start -= 1
    return start


def _gaiji(note: str) -> str:
    """The character that a note describes, if it gives its place in JIS X 0213 or Unicode."""
    if code_point := _CODE_POINT.search(note):
        code = int(code_point[1], 16)
        return chr(code) if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else MISSING_CHARACTER
    if jis := _JIS_CODE.search(note):
        plane, row, cell = map(int, jis.groups())
        with suppress(ValueError):
            return bytes([0x8F] * (plane - 1) + [0xA0 + row, 0xA0 + cell]).decode("euc_jis_2004")
    return MISSING_CHARACTER


def _sentences(text: str, ruby: deque[Ruby], document: str) -> Iterator[Sentence]:
    for start, end in sentence_spans(text):
        own = []
        while ruby and ruby[0].start < end:
            first, last, reading = ruby.popleft()
            if start <= first and last <= end:
                own.append(Ruby(first - start, last - start, reading))
        yield Sentence(text[start:end], ruby=tuple(own), document=document)
