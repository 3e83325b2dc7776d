"""Tokens as MeCab's nodes, with fugashi's names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from hiragana_ma.per_word import once_per_word
from hiragana_ma.text.normalize import fold
from hiragana_ma.tokens import ListedEntry, Token
from hiragana_ma.unidic import Feature

KNOWN, UNKNOWN, BEGINNING, END = range(4)
TAG_FIELDS = 6  # all that an unknown word has

_WIDE_SPACE = "\u3000"
_BLANKS = dict.fromkeys(("lForm", "pron", "pronBase", "kana", "kanaBase", "form", "formBase"), "")
_SPACE_ENTRY = ListedEntry(
    Feature("空白", lemma=_WIDE_SPACE, orth=_WIDE_SPACE, orthBase=_WIDE_SPACE, goshu="記号", **_BLANKS),
    _WIDE_SPACE,
)
_UNSET: list[Any] = [None] * (len(Feature._fields) - TAG_FIELDS)

# UniDic's kinds of character, from 1 up. Any other is 0.
_CHARACTER_TYPES = (
    "\t-\x0b ",
    "\u2e80-\u2ef3\u2f00-\u2fd5\u3400-\u4db5\u4e00-\u9fa5\uf900-\ufa2d\ufa30-\ufa6a",
    "!-/:-@[-`{-~\xa1-\xbf\u2000-\u206f\u20a0-\u214f\u2190-\u23ff\u2460-\u24ff\u2501-\u26fe\u2700-\u297f"
    "\u2a00-\u2bff\u3000-\u303f\u3200-\u32fe\u3300-\u33ff\ufe30-\ufe6b！-／：-＠［-｀｛-･\uffe0-\uffef",
    "0-9\u2070-\u209f\u2150-\u218f０-９",
    "A-Za-z\xc0-\u0236\u1e00-\u1ef9Ａ-Ｚａ-ｚ",
    "\u3041-\u309f",
    "\u30a1-\u30ff\u31f0-\u31ff\uff66-\uff9f",
    "一二三四五六七八九十百千万億兆",
    "\u0374-\u03fb",
    "\u0400-\u04f9\u0500-\u050f",
)
# Backwards, since the numerals are kanji too.
_CHARACTER_TYPE = "|".join([f"([{letters}])" for letters in reversed(_CHARACTER_TYPES)])


class Node:
    """It owns its values, so unlike fugashi's it stays right after the next call."""

    __slots__ = ("surface", "token", "white_space")
    posid = 1

    def __init__(self, token: Token, white_space: str) -> None:
        self.token, self.surface, self.white_space = token, token.surface, white_space

    @property
    def feature(self) -> Feature:
        """An unknown word has None past the sixth field, as in fugashi."""
        return _feature(self.token)

    @property
    def feature_raw(self) -> str:
        return raw_features(self.token)

    @property
    def pos(self) -> str:
        return ",".join(self.token.entry.feature[:4])

    @property
    def is_unk(self) -> bool:
        return _is_unknown(self.token)

    @property
    def stat(self) -> int:
        return UNKNOWN if self.is_unk else KNOWN

    @property
    def char_type(self) -> int:
        found = re.match(_CHARACTER_TYPE, self.surface)
        return len(_CHARACTER_TYPES) + 1 - found.lastindex if found and found.lastindex else 0

    @property
    def length(self) -> int:
        return byte_length(self.surface)

    @property
    def rlength(self) -> int:
        return byte_length(self.white_space + self.surface)

    def __repr__(self) -> str:
        return self.surface


def nodes_of(text: str, tokens: Iterable[Token]) -> list[Node]:
    """To MeCab a full-width space is a word, and an ordinary one is not."""
    nodes: list[Node] = []
    end = 0
    for token in tokens:
        gap = text[end : token.start]
        if _WIDE_SPACE in gap:
            nodes += _wide_spaces(gap, end)
            gap = gap.rpartition(_WIDE_SPACE)[2]
        nodes.append(Node(token, gap))
        end = token.end
    return [*nodes, *_wide_spaces(text[end:], end)] if end < len(text) else nodes


def _wide_spaces(gap: str, start: int) -> Iterator[Node]:
    for before in gap.split(_WIDE_SPACE)[:-1]:
        start += len(before) + 1
        yield Node(Token(_WIDE_SPACE, start - 1, start, "空白", _WIDE_SPACE, _SPACE_ENTRY), before)


def byte_length(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def _is_unknown(token: Token) -> bool:
    """The analyzer has learned some numbers, but unidic-lite lists none."""
    return token.entry.is_unknown or token.surface.isdecimal()


@once_per_word
def _feature(token: Token) -> Feature:
    feature = token.feature
    if _is_unknown(token):
        return Feature(*feature[:TAG_FIELDS], *_UNSET)
    # UniDic lists ( and （ apart, and two code points of 塀, where the analyzer has one entry for both.
    if feature.orth == token.surface or fold(feature.orth) != fold(token.surface):
        return feature
    return feature._replace(
        orth=token.surface, orthBase=fold(feature.orthBase) if token.conjugation_type else token.surface
    )


def fields_of(token: Token) -> tuple[str, ...]:
    return _feature(token)[: TAG_FIELDS if _is_unknown(token) else None]


@once_per_word
def raw_features(token: Token) -> str:
    return ",".join([f'"{it}"' if "," in it else it for it in fields_of(token)])
