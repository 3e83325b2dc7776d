"""Formatting a dictionary entry's labels once, rather than at each of its tokens."""

from __future__ import annotations

from collections.abc import Callable

from hiragana_ma.tokens import Entry, Token

_REMEMBERED_ENTRIES = 20_000


def once_per_entry(describe: Callable[[Token], str]) -> Callable[[Token], str]:
    """Remember what `describe` says, which must not depend on a token's surface or place."""
    known: dict[int, tuple[Entry, str]] = {}

    def remembered(token: Token) -> str:
        found = known.get(id(token.entry))
        if found is None:
            if len(known) >= _REMEMBERED_ENTRIES:
                known.clear()
            # Holding the entry keeps its id from passing to another.
            found = known[id(token.entry)] = token.entry, describe(token)
        return found[1]

    return remembered
