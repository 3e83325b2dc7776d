"""Where phrases (bunsetsu) begin, judged from the parts of speech of two adjacent words."""

from __future__ import annotations

from hiragana_ma.corpus.sentence import Word

_OPENING_BRACKET = "補助記号-括弧開"
_LEANS_FORWARD = ("接頭辞", _OPENING_BRACKET)
_LEANS_BACK = ("助詞", "助動詞", "接尾辞", "補助記号", "形状詞-助動詞語幹", "名詞-助動詞語幹")
_MAY_BE_AUXILIARY = ("動詞-非自立可能", "形容詞-非自立可能")
_TAKES_AUXILIARY = ("名詞", "動詞", "形状詞", "助動詞", "助詞-接続助詞", "接尾辞")
_CONTINUES_COMPOUND = ("名詞", "形状詞", "記号")
_OPENS_COMPOUND = (*_CONTINUES_COMPOUND, "接尾辞-名詞的", "補助記号-一般")


def starts_phrase(previous: Word | None, word: Word) -> bool:
    """Whether `word` begins a phrase. `previous` is None at the start of a sentence."""
    if previous is None:
        return True
    if previous.pos.startswith(_LEANS_FORWARD):
        return False
    if word.pos.startswith(_LEANS_BACK):
        return word.pos == _OPENING_BRACKET
    if word.pos.startswith(_MAY_BE_AUXILIARY):
        return not previous.pos.startswith(_TAKES_AUXILIARY)
    return not (word.pos.startswith(_CONTINUES_COMPOUND) and previous.pos.startswith(_OPENS_COMPOUND))
