"""The tagger's five heads, and what each is to say of a character.

A tag's name is its four layers, joined by spaces. In training data a layer may be UNKNOWN, and a fifth
UNKNOWN means that the character's place in its word is.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.neural.examples import Array

UNKNOWN = "?"
MASKED = -1  # in place of a class
BEGIN, INSIDE, END = range(3)  # a word of one character has only its beginning
LAYERS = len(Tag._fields)


class Heads:
    """Classes are numbered as the tags bring them, so more tags never renumber any."""

    def __init__(self, tags: Sequence[str]) -> None:
        names = [tag.split(" ") for tag in tags]
        layers: list[dict[str, int]] = [{} for _ in range(LAYERS)]
        self.classes: Array = np.array(
            [
                [
                    MASKED if name == UNKNOWN else layer.setdefault(name, len(layer))
                    for name, layer in zip(tag, layers, strict=False)
                ]
                for tag in names
            ]
        )
        """(tag, layer)"""
        self.knows_place: Array = np.array([len(tag) == LAYERS for tag in names])
        self.sizes = [3, *(max(len(layer), 1) for layer in layers)]
        self.whole_tags = {i: Tag(*tag) for i, tag in enumerate(names) if UNKNOWN not in tag}

    def targets(self, labels: Array, lengths: Array) -> Array:
        """Each head's class for each character of a (time, sentence) batch, as (head, character)."""
        tags, goes_on = np.divmod(labels, 2)
        places = np.where(goes_on, np.where(np.roll(goes_on, -1, axis=0), INSIDE, END), BEGIN)
        is_text = np.arange(len(labels))[:, None] < lengths
        places = np.where(self.knows_place[tags], places, MASKED)
        return np.vstack([places[is_text], self.classes[tags[is_text]].T])
