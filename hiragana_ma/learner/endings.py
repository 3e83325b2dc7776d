"""The endings that textbooks teach, by their names in English and Japanese."""

from __future__ import annotations

from typing import NamedTuple

from hiragana_ma.tokens import Token


class Ending(NamedTuple):
    surface: str
    english: str
    japanese: str


Names = tuple[str, str]

POTENTIAL = "potential", "可能"
_VOLITIONAL = "volitional", "意志・推量"
_CONDITIONAL = "conditional", "仮定"
_IMPERATIVE = "imperative", "命令"
_CAUSATIVE = "causative", "使役"
_NEGATIVE = "negative", "否定"
_POLITE = "polite", "丁寧"
_PROGRESSIVE = "in progress or resulting state", "進行・状態"
_COMPLETED = "completion or regret", "完了・後悔"
_PREPARED = "done in advance", "準備"

# By lemma, for each of the parts of speech that an ending may have.
_AUXILIARIES = {
    "せる": _CAUSATIVE,
    "させる": _CAUSATIVE,
    "しめる": _CAUSATIVE,
    "れる": ("passive", "受身"),
    "られる": ("passive or potential", "受身・可能"),
    "ない": _NEGATIVE,
    "ず": _NEGATIVE,
    "へん": _NEGATIVE,
    "ます": _POLITE,
    "です": _POLITE,
    "た": ("past", "過去"),
    "たい": ("wish", "希望"),
    "たがる": ("another's wish", "他者の希望"),
    "まい": ("negative volitional", "否定の意志・推量"),
    "てる": _PROGRESSIVE,
    "とる": _PROGRESSIVE,
    "ちゃう": _COMPLETED,
    "ちまう": _COMPLETED,
    "とく": _PREPARED,
    "てく": ("going on", "継続"),
    "やがる": ("contempt", "軽蔑"),
}
_PARTICLES = {
    "て": ("te-form", "て形"),
    "ちゃ": ("te-form with は", "ては"),
    "ば": _CONDITIONAL,
    "たり": ("listing", "並列"),
    "ながら": ("while", "同時"),
}
_AFTER_TE = {
    "居る": _PROGRESSIVE,
    "有る": ("state left by someone", "結果の状態"),
    "置く": _PREPARED,
    "仕舞う": _COMPLETED,
    "見る": ("trying", "試み"),
    "下さる": ("request or favour", "依頼・恩恵"),
    "欲しい": ("wanting it done", "願望"),
}
_AFTER_STEM = {
    "為さる": ("polite command or respect", "丁寧な命令・尊敬"),
    "過ぎる": ("too much", "過度"),
    "易い": ("easy to", "容易"),
    "難い": ("hard to", "困難"),
    "そう": ("looks like", "様態"),
    "がる": ("showing signs of", "様子"),
}
_COPULA = {"連体形": ("before a noun", "連体"), "連用形-ニ": ("adverbial", "連用")}
_FORMS = {"意志推量形": _VOLITIONAL, "命令形": _IMPERATIVE, "仮定形-融合": _CONDITIONAL}


def names_after(before: Token, token: Token) -> Names | None:
    """What the token is called as an ending of the word that `before` ends, or None if it starts a word."""
    pos, lemma, form = token.pos, token.lemma, before.conjugation_form
    if before.pos.startswith("助詞"):
        return _AFTER_TE.get(lemma) if before.lemma == "て" and "非自立可能" in pos else None
    if before.pos.startswith(("形状詞", "接尾辞-形状詞的")):
        return _copula(token)
    if before.pos.startswith("名詞"):
        # げんきだ may be a noun and the copula, but げんきな is an adjective.
        return _copula(token) if token.conjugation_form.startswith(("連体形", "連用形-ニ")) else None
    if pos == "助動詞":
        is_plain = form.startswith(("終止形", "連体形"))
        # たべるでしょう has a word after the verb, where たかいです and ませんでした have an ending.
        is_adjectival = before.conjugation_type in ("形容詞", "助動詞-ナイ", "助動詞-タイ", "助動詞-ヌ")
        return _AUXILIARIES.get(lemma) if not is_plain or is_adjectival or lemma == "まい" else None
    if pos.startswith("助詞"):
        return _PARTICLES.get(lemma) if form.startswith(("連用形", "仮定形", "已然形")) else None
    if lemma == "無い" and form.startswith("連用形") and not before.pos.startswith("動詞"):
        return _NEGATIVE
    return _AFTER_STEM.get(lemma) if form.startswith(("連用形-一般", "語幹")) and pos != "副詞" else None


def names_of_form(token: Token) -> Names | None:
    """For a form that says something with no ending after it: たべろ, いこう, たら."""
    if token.lemma == "た" and token.conjugation_form.startswith("仮定形"):
        return _CONDITIONAL
    is_request = token.lemma in ("下さる", "為さる") and token.conjugation_form == "命令形"
    return None if is_request else _FORMS.get(token.conjugation_form)


def _copula(token: Token) -> Names | None:
    if token.pos != "助動詞" or token.lemma not in ("だ", "です"):
        return None
    form = token.conjugation_form
    return (
        _POLITE if token.lemma == "です" else _COPULA.get(form) or _COPULA.get(form[:3], ("copula", "断定"))
    )
