"""The teacher, which labels ordinary text so that other analyzers can learn from it."""

from __future__ import annotations

from dataclasses import replace

from hiragana_ma.convert.mecab import MeCab, prepare, words_as_given
from hiragana_ma.corpus.sentence import Sentence


class Teacher:
    """MeCab with UniDic."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._mecab = MeCab()

    def annotate(self, sentence: Sentence) -> Sentence:
        """The sentence with its words."""
        if sentence.words:
            return sentence
        prepared = prepare(sentence.text)
        entries = self._mecab.analyze(prepared.text)
        return replace(sentence, words=words_as_given(entries, sentence.text, prepared))
