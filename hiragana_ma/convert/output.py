"""The converter's output formats."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hiragana_ma.convert.labels import character_labels
from hiragana_ma.corpus.sentence import Sentence

_WORD_LABELS = (
    "pos",
    "lemma",
    "lemma_reading",
    "base_form",
    "reading",
    "pronunciation",
    "conjugation_type",
    "conjugation_form",
    "origin",
)


class Conversion(NamedTuple):
    """A text and what became of it. If there is an error, the sentence is empty."""

    original: str
    sentence: Sentence
    error: str = ""


def _text(conversion: Conversion, pos_levels: int) -> str:
    return f"{conversion.sentence.text}\n"


def _bio(conversion: Conversion, pos_levels: int) -> str:
    # A tab in the text would look like a third column.
    characters = conversion.sentence.text.replace("\t", " ")
    rows = zip(characters, character_labels(conversion.sentence, pos_levels), strict=True)
    return "".join([f"{character}\t{label}\n" for character, label in rows]) + "\n"


def _jsonl(conversion: Conversion, pos_levels: int) -> str:
    original, sentence, error = conversion
    tokens = [
        {"surface": word.surface, "start": start, "end": end}
        | {label: getattr(word, label) for label in _WORD_LABELS}
        for word, (start, end) in zip(sentence.words, sentence.spans(), strict=True)
    ]
    labels = character_labels(sentence, pos_levels)
    record = {"text": sentence.text, "original": original, "tokens": tokens, "labels": labels}
    return json.dumps(record | ({"error": error} if error else {}), ensure_ascii=False) + "\n"


OUTPUT_FORMATS: Mapping[str, Callable[[Conversion, int], str]] = {"text": _text, "bio": _bio, "jsonl": _jsonl}
