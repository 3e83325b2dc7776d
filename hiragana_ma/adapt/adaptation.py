"""What an adaptation holds, and its file.

It is stored as words and counts, never as the numbers that its base gives them. So it fits the shipped
model of any later release.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hiragana_ma.adapt.user_words import UserWord
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import Array
from hiragana_ma.lattice.training.standards import UNIDIC
from hiragana_ma.model_file import ModelFile, pack_text, unpack_text
from hiragana_ma.text.normalize import normalize
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import blank_if_unset

KIND = "adapted"
LINE_EDGE = Word("")

Pairs = Counter[tuple[Word, Word]]


def word_of(token: Token) -> Word:
    """Its `base_form` is the headword."""
    tags = token.pos, token.conjugation_type, token.conjugation_form
    names = token.lemma, blank_if_unset(token.feature.lForm), token.headword
    return Word(
        normalize(token.surface).text, *tags, *names, token.reading, token.pronunciation, token.origin
    )


@dataclass
class Adaptation:
    user_words: list[UserWord] = field(default_factory=list)
    pairs: Pairs = field(default_factory=Counter)
    topic_pairs: Pairs = field(default_factory=Counter)  # of content words with only function words between
    corrected: list[Sequence[Word]] = field(default_factory=list)

    def count(self, sentence: Sequence[Word], weight: int = 1) -> None:
        previous = topic = LINE_EDGE
        for word in (*sentence, LINE_EDGE):
            word = word._replace(space_before="") if word.space_before else word
            self.pairs[previous, word] += weight
            if not UNIDIC.is_function_word(word):
                if topic is not previous and word is not LINE_EDGE:
                    self.topic_pairs[topic, word] += weight
                topic = word
            previous = word

    def pack(self, card: Mapping[str, Any]) -> ModelFile:
        ids: dict[Word, int] = {}

        def number(words: Iterable[Word]) -> list[int]:
            return [ids.setdefault(word, len(ids)) for word in words]

        def rows(pairs: Pairs) -> Array:
            # Sorted, or their order would spell out the user's text.
            return np.array([(*number(pair), pairs[pair]) for pair in sorted(pairs)], np.int32).reshape(-1, 3)

        arrays = {"pairs": rows(self.pairs), "topic_pairs": rows(self.topic_pairs)}
        lists = {
            "corrected": list(map(number, self.corrected)),
            "words": list(ids),
            "user_words": self.user_words,
        }
        return ModelFile(KIND, arrays | {"lists": pack_text(json.dumps(lists))}, card)

    @classmethod
    def unpack(cls, stored: ModelFile) -> Adaptation:
        lists = json.loads(unpack_text(stored.arrays["lists"]))
        words = [Word(*fields) for fields in lists["words"]]
        pairs, topic_pairs = (
            Counter(
                {
                    (words[first], words[second]): count
                    for first, second, count in stored.arrays[name].tolist()
                }
            )
            for name in ("pairs", "topic_pairs")
        )
        corrected: list[Sequence[Word]] = [[words[it] for it in sentence] for sentence in lists["corrected"]]
        return cls([UserWord(*fields) for fields in lists["user_words"]], pairs, topic_pairs, corrected)
