"""Numbers such as 1,200万, which no dictionary can list: learned in pieces, and joined when found."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import Array
from hiragana_ma.text.characters import HIRAGANA, KATAKANA

_PIECE = re.compile(rf"\d+|[{HIRAGANA}{KATAKANA}ー]+|.")


def in_pieces(words: Iterable[Word], numeral: str) -> Iterator[Word]:
    for word in words:
        pieces = _PIECE.findall(word.surface) if word.pos == numeral else ()
        if len(pieces) < 2:
            yield word
            continue
        for number, piece in enumerate(pieces):
            space = "" if number else word.space_before
            yield Word(piece, numeral, lemma=piece, base_form=piece, space_before=space)


def joining_arrays(entries: Sequence[Word], numeral: str) -> dict[str, Array]:
    """What a model needs to join the pieces. The first numeral among the entries is the unknown one."""
    is_piece = np.array([entry.pos == numeral for entry in entries])
    return {"joined_entries": (is_piece * is_piece.argmax()).astype(np.uint8)} if numeral else {}
