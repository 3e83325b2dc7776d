"""Kinds of characters, and moving between the two kana."""

from __future__ import annotations

import re
import unicodedata
from codecs import utf_32_le_encode

import numpy as np
from numpy.typing import NDArray

# Bodies of regular expression character classes.
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾ"
KANJI = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

# The kanji of the first two school years, as the Ministry of Education allots them.
EARLY_KANJI = frozenset(
    "一右雨円王音下火花貝学気九休玉金空月犬見五口校左三山子四糸字耳七車手十出女小上森"
    "人水正生青夕石赤千川先早草足村大男竹中虫町天田土二日入年白八百文木本名目立力林六"
    "引羽雲園遠何科夏家歌画回会海絵外角楽活間丸岩顔汽記帰弓牛魚京強教近兄形計元言原戸"
    "古午後語工公広交光考行高黄合谷国黒今才細作算止市矢姉思紙寺自時室社弱首秋週春書少"
    "場色食心新親図数西声星晴切雪船線前組走多太体台地池知茶昼長鳥朝直通弟店点電刀冬当"
    "東答頭同道読内南肉馬売買麦半番父風分聞米歩母方北毎妹万明鳴毛門夜野友用曜来里理話"
)

_TO_KATAKANA = {code: code + 0x60 for code in (*range(ord("ぁ"), ord("ゖ") + 1), ord("ゝ"), ord("ゞ"))}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_VISIBLE = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
_ANY_KANJI = re.compile(f"[{KANJI}]")
_ANY_JAPANESE = re.compile(f"[{HIRAGANA}{KATAKANA}{KANJI}ｦ-ﾝ]")
_ALL_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}ー]+")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def kanji_in(text: str) -> list[str]:
    return _ANY_KANJI.findall(text)


def has_kanji(text: str) -> bool:
    return _ANY_KANJI.search(text) is not None


def has_japanese(text: str) -> bool:
    return _ANY_JAPANESE.search(text) is not None


def is_kana(text: str) -> bool:
    """Whether the text is not empty, and holds only kana and the long vowel mark."""
    return _ALL_KANA.fullmatch(text) is not None


def printable(text: str) -> str:
    """A terminal would obey control characters rather than show them."""
    return text.translate(_VISIBLE)


def display_width(text: str) -> int:
    """The columns that a terminal gives the text."""
    shown = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in shown)
