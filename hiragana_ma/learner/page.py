"""The report in HTML: as one file with no script, and as parts of the local page."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import jinja2

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.learner.levels import LEVELS
from hiragana_ma.learner.messages import messages
from hiragana_ma.learner.report import Reading, Report, is_misspelled, is_vocabulary, key_of, level_of
from hiragana_ma.learner.words import Word
from hiragana_ma.templates import html_templates
from hiragana_ma.tokens import Token

SHOWN_CHARACTERS = 30_000  # of all the texts, in colour
SHOWN_ROWS = 2000  # of a table
_SHOWN_CANDIDATES = 8

_POS_NAMES = {
    "名詞": "noun",
    "代名詞": "pronoun",
    "動詞": "verb",
    "形容詞": "adjective",
    "形状詞": "na-adjective",
    "副詞": "adverb",
    "連体詞": "determiner",
    "接続詞": "conjunction",
    "感動詞": "interjection",
    "助詞": "particle",
    "助動詞": "auxiliary",
    "接頭辞": "prefix",
    "接尾辞": "suffix",
}


class _Mark(NamedTuple):
    """A word in the coloured text, after all that lies between it and the last."""

    before: str
    typed: str
    word: Word
    classes: str
    number: int  # shared by the words that have the same details


class _Marked(NamedTuple):
    marks: list[_Mark]
    distinct: list[Word]
    is_cut_short: bool


def to_html(report: Report, language: str = "en") -> str:
    return render("report.html", language, report=report)


def render(template: str, language: str, **values: object) -> str:
    return _templates().get_template(template).render(language=language, say=messages(language), **values)


@cache
def _templates() -> jinja2.Environment:
    environment = html_templates(
        __package__,
        "pages",
        pos_name=_pos_name,
        marked=_marked,
        level=level_of,
        other_candidates=_other_candidates,
    )
    environment.globals.update(levels=LEVELS, shown_rows=SHOWN_ROWS)
    return environment


def _pos_name(pos: str) -> str:
    return _POS_NAMES.get(pos.partition("-")[0], "symbol")


def _marked(reading: Reading, text_count: int) -> _Marked:
    items, text, done = {key_of(item): item for item in reading.vocabulary}, reading.text, 0
    marks: list[_Mark] = []
    distinct: dict[Hashable, tuple[int, Word]] = {}
    for word in takewhile(lambda it: it.start < SHOWN_CHARACTERS / text_count, reading.words):
        classes = [_pos_name(word.pos)]
        if is_vocabulary(word):
            item = items[key_of(word)]
            classes += [item.level, "new"] if item.is_known is False else [item.level]
        if any(map(is_misspelled, word.tokens)):
            classes.append("misspelled")
        details = word.surface, key_of(word), word.pos, word.endings
        number, _ = distinct.setdefault(details, (len(distinct), word))
        marks.append(
            _Mark(text[done : word.start], text[word.start : word.end], word, " ".join(classes), number)
        )
        done = word.end
    return _Marked(marks, [word for _, word in distinct.values()], len(marks) < len(reading.words))


def _other_candidates(word: Word, analyzer: Analyzer) -> list[Token]:
    """What else the word's first unit could be, each headword once."""
    head = word.tokens[0]
    found: dict[tuple[str, str], Token] = {}
    for token in (head, *analyzer.candidates(head.normalized)):
        found.setdefault((token.headword, _pos_name(token.pos)), token)
    return list(found.values())[1 : 1 + _SHOWN_CANDIDATES]
