"""Jumandic's four layers of tags, their numbers, and its conjugations."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from hiragana_ma.unidic import join_pos

NONE = "*"  # in a layer that doesn't apply

# In the order that numbers them.
_PARTS_OF_SPEECH = {
    "特殊": "句点 読点 括弧始 括弧終 記号 空白",
    "動詞": "",
    "形容詞": "",
    "判定詞": "",
    "助動詞": "",
    "名詞": "普通名詞 サ変名詞 固有名詞 地名 人名 組織名 数詞 形式名詞 副詞的名詞 時相名詞",
    "指示詞": "名詞形態指示詞 連体詞形態指示詞 副詞形態指示詞",
    "副詞": "",
    "助詞": "格助詞 副助詞 接続助詞 終助詞",
    "接続詞": "",
    "連体詞": "",
    "感動詞": "",
    "接頭辞": "名詞接頭辞 動詞接頭辞 イ形容詞接頭辞 ナ形容詞接頭辞",
    "接尾辞": "名詞性述語接尾辞 名詞性名詞接尾辞 名詞性名詞助数辞 名詞性特殊接尾辞 "
    "形容詞性述語接尾辞 形容詞性名詞接尾辞 動詞性接尾辞",
    "未定義語": "その他 カタカナ アルファベット",
}
_CONJUGATING = {
    "動詞",
    "形容詞",
    "判定詞",
    "助動詞",
    "形容詞性述語接尾辞",
    "形容詞性名詞接尾辞",
    "動詞性接尾辞",
}
_BASE_FORM = "基本形"


class Tag(NamedTuple):
    pos1: str
    pos2: str = NONE
    conjugation_type: str = NONE
    conjugation_form: str = NONE

    @classmethod
    def of(cls, pos: str, conjugation_type: str = "", conjugation_form: str = "") -> Tag:
        """From the labels of a word or a token."""
        pos1, _, pos2 = pos.partition("-")
        return cls(pos1, pos2 or NONE, conjugation_type or NONE, conjugation_form or NONE)

    @property
    def pos(self) -> str:
        return join_pos(self[:2])

    @property
    def numbers(self) -> tuple[int, ...]:
        """JUMAN's id of each layer. It is 0 where the layer doesn't apply, or the grammar lacks the name."""
        subclasses = _PARTS_OF_SPEECH.get(self.pos1, "").split()
        names = [*_PARTS_OF_SPEECH], subclasses, [*_endings()], [*self._forms]
        return tuple(
            among.index(name) + 1 if name in among else 0 for name, among in zip(self, names, strict=True)
        )

    @property
    def is_valid(self) -> bool:
        """Whether it has the layers that its part of speech calls for, and no others."""
        conjugates = self.pos1 in _CONJUGATING or self.pos2 in _CONJUGATING
        needed = (True, bool(_PARTS_OF_SPEECH.get(self.pos1)), conjugates, conjugates)
        layers = zip(self, self.numbers, needed, strict=True)
        return all(number if is_needed else name == NONE for name, number, is_needed in layers)

    @property
    def ending(self) -> str:
        """What every word with this tag ends in."""
        return self._forms.get(self.conjugation_form, "")

    @property
    def in_kana(self) -> Tag:
        """The tag of the same word without kanji. Only 来る has a type for each."""
        return self._replace(conjugation_type="カ変動詞") if self.conjugation_type == "カ変動詞来" else self

    def conjugate(self, base_form: str) -> str:
        return base_form.removesuffix(self._forms.get(_BASE_FORM, "")) + self.ending

    def base_form(self, surface: str) -> str:
        """Undo the conjugation: 走った to 走る. A word without this tag's ending stays as it is."""
        if not surface.endswith(self.ending):
            return surface
        return surface.removesuffix(self.ending) + self._forms.get(_BASE_FORM, "")

    @property
    def _forms(self) -> dict[str, str]:
        return _endings().get(self.conjugation_type, {})


@cache
def _endings() -> dict[str, dict[str, str]]:
    _comment, *lines = Path(__file__).with_name("conjugations.tsv").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines)
    return {name: dict(form.split(":") for form in forms) for name, *forms in rows}
