"""Sentences with Jumandic's tags, written out in a stage's scripts, as a unigram tagger's examples."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

import numpy as np

from hiragana_ma.chain.encoding import draw_scripts, normalized
from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, Word
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.neural.examples import Array, Examples
from hiragana_ma.neural.unigram.tags import BEGIN, END, INSIDE, LAYERS, UNKNOWN
from hiragana_ma.text.characters import code_points

WORD_HASHES = 2**22

_DOUBTS = 2 ** (LAYERS + 1)  # a bit for each layer, and then one for the character's place in its word


class Encoded(NamedTuple):
    examples: Examples
    words: Array  # a hash of each word's base form
    word_counts: Array  # of each sentence


def encode(scripts: Mapping[str, float], analyses: int, draw: int, batch: Batch) -> Encoded:
    """One example for each sentence, whose `analyses` follow each other in the batch.

    Each `draw` gives the sentences other scripts. One that its script can't write stays as it is.
    """
    tags = [_tag(word.pos, word.conjugation_type, word.conjugation_form) for word in batch.words]
    rows = batch.sentences[::analyses]
    seed = f"{draw} " + "".join([batch.words[word].surface for word in rows[0]])
    surfaces: list[str] = []
    doubts: list[bytes] = []
    lengths = []
    for index, (row, script) in enumerate(zip(rows, draw_scripts(scripts, seed, len(rows)), strict=True)):
        written = _written([batch.words[word] for word in row], script)
        others = [it for it in batch.sentences[index * analyses + 1 : (index + 1) * analyses] if it]
        surfaces += written
        lengths.append(sum(map(len, written)))
        doubts += _doubts(batch.words, tags, row, others, written) if others else [bytes(lengths[-1])]

    words = np.fromiter(chain.from_iterable(rows), np.int64)
    sizes = np.fromiter(map(len, surfaces), np.int64)
    kinds = list(dict.fromkeys(tags))
    kind_of_word = np.array([kinds.index(tag) for tag in tags], np.int64)
    keys = kind_of_word[words].repeat(sizes) * _DOUBTS + np.frombuffer(b"".join(doubts), np.uint8)
    distinct, numbers = np.unique(keys, return_inverse=True)
    labels = 2 * numbers + 1
    labels[np.cumsum(sizes) - sizes] -= 1
    names = [_name(kinds[key // _DOUBTS], key % _DOUBTS) for key in distinct.tolist()]
    hashes = [zlib.crc32((it.base_form or it.surface).encode()) % WORD_HASHES for it in batch.words]
    return Encoded(
        Examples(code_points("".join(surfaces)), labels.astype(np.uint16), np.array(lengths), names),
        np.array(hashes, np.uint32)[words],
        np.array(list(map(len, rows))),
    )


@cache
def _tag(pos: str, conjugation_type: str, conjugation_form: str) -> Tag:
    """Corpora have a few tags that the grammar lacks. Those are not learned."""
    tag = Tag.of(pos, conjugation_type, conjugation_form)
    return tag if tag.is_valid else Tag(*[UNKNOWN] * LAYERS)


def _name(tag: Tag, doubts: int) -> str:
    layers = [UNKNOWN if doubts >> layer & 1 else name for layer, name in enumerate(tag)]
    return " ".join(layers + [UNKNOWN] * (doubts >> LAYERS))


def _written(words: Sequence[Word], script: str) -> list[str]:
    if script != "original":
        with suppress(UnreadableError):
            words = rewrite(Sentence.from_words(words), script).words
    return [normalized(word.surface) for word in words]


def _doubts(
    words: Sequence[Word],
    tags: Sequence[Tag],
    best: Sequence[int],
    others: Sequence[Sequence[int]],
    written: Sequence[str],
) -> Iterator[bytes]:
    """For each word of the best analysis, what the others dispute of each of its written characters."""

    def by_character(row: Sequence[int]) -> list[tuple[Tag, int]]:
        return [(tags[word], place) for word in row for place in _places(len(words[word].surface))]

    ours = by_character(best)
    bits = [0] * len(ours)
    for other in others:
        for at, (one, another) in enumerate(zip(ours, by_character(other), strict=True)):
            if one != another:
                pairs = zip((*one[0], one[1]), (*another[0], another[1]), strict=True)
                bits[at] |= sum((a != b) << bit for bit, (a, b) in enumerate(pairs))
    start = 0
    for word, spelling in zip(best, written, strict=True):
        own = bits[start : (start := start + len(words[word].surface))]
        yield bytes(own if len(own) == len(spelling) else [reduce(or_, own)] * len(spelling))


@cache
def _places(length: int) -> tuple[int, ...]:
    return (BEGIN, *[INSIDE] * (length - 2), END)[:length]
