"""UniDic's fields, and the conventions for writing them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Feature(NamedTuple):
    """The 26 fields of a UniDic entry, under fugashi's names. "*" marks a field that doesn't apply."""

    pos1: str = "*"
    pos2: str = "*"
    pos3: str = "*"
    pos4: str = "*"
    cType: str = "*"
    cForm: str = "*"
    lForm: str = "*"
    lemma: str = "*"
    orth: str = "*"
    pron: str = "*"
    orthBase: str = "*"
    pronBase: str = "*"
    goshu: str = "*"
    iType: str = "*"
    iForm: str = "*"
    fType: str = "*"
    fForm: str = "*"
    kana: str = "*"
    kanaBase: str = "*"
    form: str = "*"
    formBase: str = "*"
    iConType: str = "*"
    fConType: str = "*"
    aType: str = "*"
    aConType: str = "*"
    aModeType: str = "*"


def join_pos(levels: Sequence[str]) -> str:
    """助詞, 係助詞, *, * as 助詞-係助詞."""
    return "-".join([level for level in levels if level and level != "*"])


def first_levels(pos: str, levels: int) -> str:
    """One level of 助詞-係助詞 is 助詞."""
    return "-".join(pos.split("-")[:levels])


def without_gloss(lemma: str) -> str:
    """私-代名詞 as 私, and ドア-door as ドア."""
    return lemma[:1] + lemma[1:].partition("-")[0]


def blank_if_unset(field: str | None) -> str:
    return "" if field is None or field == "*" else field
