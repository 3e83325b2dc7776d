"""A reading report for programs, spreadsheets, Anki and the terminal."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from html import escape
from typing import Any

from hiragana_ma.learner.levels import LEVELS
from hiragana_ma.learner.messages import messages
from hiragana_ma.learner.report import NAME, Item, Reading, Report
from hiragana_ma.spreadsheets import as_text
from hiragana_ma.text.characters import printable

_COMMONEST_SHOWN = 20
_MISSPELLINGS_SHOWN = 20


def as_dict(report: Report) -> dict[str, Any]:
    found: dict[str, Any] = {"note": messages("en")["unofficial"], "texts": list(map(_text, report.texts))}
    if len(report.texts) > 1:
        found["comparison"] = {
            "vocabulary": [_item(item) | {"counts": counts} for item, counts in report.vocabulary()],
            "overlaps": list(map(asdict, report.overlaps())),
        }
    return found


def _text(reading: Reading) -> dict[str, Any]:
    return {
        "name": reading.name,
        "characters": reading.characters,
        "running_words": reading.running_words,
        "distinct_words": len(reading.vocabulary),
        "readability": reading.readability and reading.readability._asdict(),
        "levels": reading.levels,
        "kanji": reading.kanji,
        "coverage": reading.coverage,
        "misspellings": list(map(asdict, reading.misspellings)),
        "vocabulary": list(map(_item, reading.vocabulary)),
    }


def _item(item: Item) -> dict[str, Any]:
    return {it.name: getattr(item, it.name) for it in fields(item)}


def to_json(report: Report, language: str = "en") -> str:
    return json.dumps(as_dict(report), ensure_ascii=False) + "\n"


def to_csv(report: Report, language: str = "en") -> str:
    """A row for each word. With several texts, each has a column of counts."""
    say, names = messages(language), [it.name for it in report.texts] * (len(report.texts) > 1)
    columns = (
        "headword",
        "reading",
        "pos",
        "count",
        "jlpt",
        "kanji_grade",
        "known",
        "meaning",
        "forms",
        "example",
    )
    rows: list[Sequence[object]] = [[*(say[column] for column in columns), *names]]
    for it, counts in report.vocabulary():
        known = "" if it.is_known is None else say["yes" if it.is_known else "no"]
        level, forms = it.level if it.level in LEVELS else "", " ".join(it.forms)
        labels = it.headword, it.reading, it.pos, it.count, level, it.grade or "", known
        rows.append([*labels, it.meaning, forms, it.example, *counts[: len(names)]])
    return _table(([as_text(cell) for cell in row] for row in rows), csv.excel)


def to_anki(report: Report, language: str = "en") -> str:
    """Notes with a front, a back and tags, for each word that is neither known nor a name."""
    rows = []
    for it, _ in report.vocabulary():
        if not it.is_known and it.level != NAME:
            back = "<br>".join([escape(part) for part in (it.reading, it.meaning, it.example) if part])
            rows.append([escape(it.headword), back, f"JLPT-{it.level}" if it.level in LEVELS else ""])
    header = "#separator:tab\n#html:true\n#columns:Front\tBack\tTags\n#tags column:3\n"
    return header + _table(rows, csv.excel_tab, lineterminator="\n", quoting=csv.QUOTE_ALL)


def _table(rows: Iterable[Sequence[object]], dialect: type[csv.Dialect], **options: Any) -> str:
    written = io.StringIO()
    csv.writer(written, dialect, **options).writerows(rows)
    return written.getvalue()


def to_text(report: Report, language: str = "en") -> str:
    say = messages(language)
    lines = [line for reading in report.texts for line in _summary(reading, say)]
    lines += [f"{it.first} / {it.second}: {say['shared']} {it.shared:,}" for it in report.overlaps()]
    return "".join([printable(line) + "\n" for line in (*lines, say["unofficial"])])


def _summary(reading: Reading, say: dict[str, str]) -> Iterator[str]:
    yield reading.name
    yield f"  {say['running_words']}: {reading.running_words:,}"
    yield f"  {say['distinct_words']}: {len(reading.vocabulary):,}"
    if score := reading.readability:
        yield f"  {say['readability']}: {score.score:.2f} ({say[score.band]})"
    if total := reading.running_words:
        shares = (f"{say.get(level, level)} {count / total:.0%}" for level, count in reading.levels.items())
        yield f"  {say['jlpt']}: {', '.join(shares)}"
        commonest = (f"{it.headword} {it.count}" for it in reading.vocabulary[:_COMMONEST_SHOWN])
        yield f"  {say['commonest']}: {', '.join(commonest)}"
    if reading.coverage is not None:
        yield f"  {say['coverage']}: {reading.coverage:.1f}%"
    yield f"  {say['misspellings']}: {len(reading.misspellings):,}"
    for it in reading.misspellings[:_MISSPELLINGS_SHOWN]:
        yield f"    {say['line']} {it.line}: {it.typed} → {it.standard}"
    yield ""
