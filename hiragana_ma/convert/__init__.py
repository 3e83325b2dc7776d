"""Labelled text in any script, from ordinary kanji-kana text. MeCab loads when a `Teacher` is made."""

from hiragana_ma.convert.labels import character_labels
from hiragana_ma.convert.phrases import starts_phrase
from hiragana_ma.convert.scripts import SCRIPTS, UnreadableError, rewrite, spell
from hiragana_ma.convert.teacher import Teacher

__all__ = ["SCRIPTS", "Teacher", "UnreadableError", "character_labels", "rewrite", "spell", "starts_phrase"]
