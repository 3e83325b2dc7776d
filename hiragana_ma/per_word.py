"""Working something out once for a word, rather than at each of its tokens."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from hiragana_ma.tokens import Entry, Token

Description = TypeVar("Description")

_REMEMBERED_WORDS = 20_000


def once_per_word(describe: Callable[[Token], Description]) -> Callable[[Token], Description]:
    """Remember what `describe` says, which must not depend on a token's place."""
    known: dict[tuple[int, str], tuple[Entry, Description]] = {}

    def remembered(token: Token) -> Description:
        found = known.get(key := (id(token.entry), token.surface))
        if found is None:
            if len(known) >= _REMEMBERED_WORDS:
                known.clear()
            # Holding the entry keeps its id from passing to another.
            found = known[key] = token.entry, describe(token)
        return found[1]

    return remembered
