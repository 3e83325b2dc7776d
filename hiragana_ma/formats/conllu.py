"""CoNLL-U, with the model's part of speech as XPOS and no dependencies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hiragana_ma.per_word import once_per_word
from hiragana_ma.tokens import Token

# The first prefix that fits decides.
_UNIVERSAL_TAGS = {
    # Jumandic's own.
    **dict.fromkeys(("名詞-人名", "名詞-地名", "名詞-組織名"), "PROPN"),
    **dict.fromkeys(("判定詞", "接尾辞-動詞性", "接尾辞-形容詞性述語"), "AUX"),
    "指示詞-名詞": "PRON",
    "指示詞-連体詞": "DET",
    "指示詞-副詞": "ADV",
    "接尾辞-名詞性": "NOUN",
    "特殊-記号": "SYM",
    "特殊": "PUNCT",
    # UniDic's, and those that both have.
    "名詞-固有名詞": "PROPN",
    "名詞-数詞": "NUM",
    "名詞-助動詞語幹": "AUX",
    "名詞": "NOUN",
    "代名詞": "PRON",
    "形状詞-助動詞語幹": "AUX",
    "形状詞": "ADJ",
    "形容詞": "ADJ",
    "連体詞": "DET",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "動詞": "VERB",
    "助動詞": "AUX",
    "助詞-接続助詞": "SCONJ",
    "助詞-準体助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "助詞": "ADP",
    "接頭辞": "NOUN",
    "接尾辞-名詞的": "NOUN",
    "接尾辞": "PART",
    "補助記号-一般": "SYM",
    "補助記号-ＡＡ": "SYM",
    "補助記号": "PUNCT",
    "記号": "SYM",
}


def conllu(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    yield f"# sent_id = {number}\n# text = {text.strip()}\n"
    previous = None
    for index, token in enumerate(tokens, 1):
        joined = index < len(tokens) and tokens[index].start == token.end
        notes = f"{_notes(token)}{'SpaceAfter=No' * joined}".rstrip("|") or "_"
        tag = _tag_in_context(previous, token)
        yield f"{index}\t{token.surface}\t{token.lemma}\t{tag}\t{token.pos}\t_\t_\t_\t_\t{notes}\n"
        previous = token
    yield "\n"


def _tag_in_context(previous: Token | None, token: Token) -> str:
    if previous and token.lemma in ("為る", "出来る") and previous.pos.endswith("サ変可能"):
        return "AUX"
    return _universal_tag(token)


@once_per_word
def _universal_tag(token: Token) -> str:
    if (token.lemma, token.pos) == ("の", "助詞-接続助詞"):
        return "ADP"  # as Jumandic tags the の between nouns
    return next((tag for prefix, tag in _UNIVERSAL_TAGS.items() if token.pos.startswith(prefix)), "X")


@once_per_word
def _notes(token: Token) -> str:
    notes = {
        "ConjugationForm": token.conjugation_form,
        "ConjugationType": token.conjugation_type,
        "Pronunciation": token.pronunciation,
        "Reading": token.reading,
    }
    return "".join([f"{name}={value}|" for name, value in notes.items() if value])
