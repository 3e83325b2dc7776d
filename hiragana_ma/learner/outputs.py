"""The formats that a reading report is written in."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from hiragana_ma.learner.exports import to_anki, to_csv, to_json, to_text
from hiragana_ma.learner.page import to_html
from hiragana_ma.learner.report import Report
from hiragana_ma.spreadsheets import csv_bytes


class Output(NamedTuple):
    write: Callable[[Report, str], str]  # in a language
    ending: str
    media_type: str

    def encode(self, report: Report, language: str) -> bytes:
        text = self.write(report, language)
        return csv_bytes(text) if self.ending == ".csv" else text.encode(errors="replace")


OUTPUTS = {
    "text": Output(to_text, ".txt", "text/plain"),
    "html": Output(to_html, ".html", "text/html"),
    "csv": Output(to_csv, ".csv", "text/csv"),
    "json": Output(to_json, ".json", "application/json"),
    "anki": Output(to_anki, ".tsv", "text/tab-separated-values"),
}
