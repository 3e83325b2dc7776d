"""For teachers and learners: spaces, kanji, whole words and the reading report."""

from hiragana_ma.learner.endings import Ending
from hiragana_ma.learner.exports import to_anki, to_csv, to_json
from hiragana_ma.learner.kanji import write_kanji
from hiragana_ma.learner.page import to_html
from hiragana_ma.learner.report import Report, read
from hiragana_ma.learner.spacing import add_spaces
from hiragana_ma.learner.words import Word, learner_words

__all__ = [
    "Ending",
    "Report",
    "Word",
    "add_spaces",
    "learner_words",
    "read",
    "to_anki",
    "to_csv",
    "to_html",
    "to_json",
    "write_kanji",
]
