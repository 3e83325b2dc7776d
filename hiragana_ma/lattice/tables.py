"""How a lattice model is laid out in memory.

A *word* is what the language model knows, whatever script it is written in. A *candidate* is one
spelling of one word. Every word belongs to a *class*, which stands in for it where it is rare, and
to a *lexeme*, which its inflected forms share.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Kinds of character. Each kind is also the id of its characters that no spelling holds, and the
# trie node that lists its unknown words.
EDGE, HIRAGANA, KATAKANA, KANJI, LETTER, DIGIT, SYMBOL, EARLY_KANJI, LONG_MARK, SPACE, LINE_BREAK = range(11)
KIND_COUNT = 11
# Ids run: kinds, small hiragana, other hiragana and ー, then all the rest.
SMALL_KANA_END = KIND_COUNT + 12
KANA_END = KIND_COUNT + 89

# Styles: how the text around a character is written, which says what spellings to expect there.
ALL_HIRAGANA, ALL_KANA, EARLY_KANJI_ONLY, FEW_KANJI, MANY_KANJI = range(5)
STYLE_COUNT = 5

# Costs and bonuses are log probabilities in bytes. Scores are finer, for the perceptron's sake.
COST_PER_NAT = 8
SCORE_PER_COST = 4

# Columns of Tables.candidate_costs.
RARITY, WORD_COST, SPELLING_COST = range(3)

# Columns of Tables.words.
CLASS, LEXEME = range(2)

LINE_EDGE = 0  # the word, class and lexeme before and after every line
BUCKET_SIZE = 8

# Subject vectors: their length, the content words on each side that they see, and what stands for 1.
SUBJECT_SIZE, SUBJECT_REACH, SUBJECT_UNIT = 32, 10, 8

# A rule of respelling: the ids of the letters that are meant, or 0, and what text/respelling.py says.
RULE = np.dtype(
    [("first", "u2"), ("second", "u2")]
    + [(name, "u1") for name in ("habit", "cost", "habitual_cost")]
    + [(name, "u1") for name in ("may_begin", "must_end", "goes_on", "is_particle")],
    align=True,
)

# A text is searched as code points. The bits above one may hold the length of a name that starts there,
# and say that a word must start there, or mustn't.
CODE_POINT_BITS, NAME_BITS = 21, 5
MUST_START, MUST_GO_ON = (1 << CODE_POINT_BITS + NAME_BITS + bit for bit in range(2))

# What Tables.pins says of a node.
TOWARDS_PINNED, PINNED = 1, 2


class Tables(NamedTuple):
    """Everything that the kernels read. It is never written to after training, so threads share it."""

    character_ids: Array  # [code point], the last standing for all beyond it
    character_kinds: Array  # [id]
    character_sounds: Array  # [id] the hiragana's id for katakana, else the same id
    trie_labels: Array  # [node] breadth first, so node i is also the character with id i
    trie_nodes: Array  # [node, 2] first child and first candidate; the next node's are the ends
    candidate_words: Array  # [candidate] in order of rarity within a spelling
    candidate_costs: Array  # [candidate, SPELLING_COST + style]
    words: Array  # [word, 2] class, and lexeme or -1 for a function word
    backoff_costs: Array  # [word] of going on by class, which a pair's bonus makes up for
    transition_costs: Array  # [class, next class]
    pair_bonuses: Array  # [bucket, BUCKET_SIZE] a 24-bit fingerprint above each bonus
    unknown_costs: Array  # [sound, next sound] for kana; other characters go by their kind
    boundary_weights: Array  # [hashed n-gram, 4] log odds of a boundary at four places about it
    weights: Array  # [hashed feature] the perceptron's
    katakana_odds: Array  # [sound, next sound] that katakana stand for hiragana, and are no loanword or name
    subjects: Array  # [lexeme, as a context or as a word, SUBJECT_SIZE] for the commonest lexemes
    pins: Array  # [node] whether it spells a user's word, which the boundary guesser must not rule out
    offers: Array  # [offer, 2] an offset into the text, sorted, and one of the only candidates to start there
    rule_letters: Array  # [id] its number among the letters that rules name, or 0
    rule_masks: Array  # [letter, side, neighbour] a bit for each of the letter's rules that allows it there
    rules: Array  # [letter, bit]


class Search(NamedTuple):
    """How much of the lattice is explored. With all three large, the search is exact."""

    beam: int = 6  # paths kept at a position
    margin: int = 6 * COST_PER_NAT  # how far behind the best a kept path may be
    doubt: int = 7 * COST_PER_NAT  # the most that a word's boundaries and its rarity may add up to
    keeps_links: int = 0  # if 1, all the links that were weighed are kept, and not only the best path
