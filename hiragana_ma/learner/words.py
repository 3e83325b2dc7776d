"""Words of the size that learners look up: たべさせられました is one, where UniDic has five."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.learner.endings import POTENTIAL, Ending, names_after, names_of_form
from hiragana_ma.learner.levels import may_start_word, word_listed_as
from hiragana_ma.learner.lines import analyzed_lines
from hiragana_ma.per_word import once_per_word
from hiragana_ma.spelling import standard_base
from hiragana_ma.text.characters import is_kana, to_hiragana
from hiragana_ma.tokens import Token

_LONGEST_COMPOUND = 3  # in short units
_NOUN = "名詞-普通名詞-一般"
_TAKES_ENDINGS = ("動詞", "形容詞", "形状詞", "助動詞", "接尾辞-形", "接尾辞-動詞的")
_IN_COMPOUNDS = ("名詞", "接頭辞", "接尾辞-名詞的", "代名詞", "形状詞-一般")
_DERIVES = {"接尾辞-形容詞的": "形容詞-一般", "接尾辞-動詞的": "動詞-一般", "接尾辞-形状詞的": "形状詞-一般"}


@dataclass(slots=True)
class Word:
    surface: str
    start: int
    end: int
    headword: str
    """The dictionary form as people spell it: 食べる, 勉強する, お母さん."""
    reading: str
    """Of the dictionary form, in hiragana. Empty where it has none."""
    pos: str
    endings: tuple[Ending, ...]
    tokens: Sequence[Token]

    @property
    def normalized(self) -> str:
        return "".join([token.normalized for token in self.tokens])


class _Stem(NamedTuple):
    headword: str
    reading: str
    pos: str
    is_potential: bool = False


def learner_words(text: str, *, analyzer: Analyzer | None = None) -> list[Word]:
    """The text's words with their endings. One may reach across a space, as in かんがえて　いた."""
    return [word for tokens in analyzed_lines(text, analyzer) for word in join_tokens(tokens)]


def join_tokens(tokens: Sequence[Token]) -> Iterator[Word]:
    """Those of one line."""
    first = 0
    while first < len(tokens):
        stem, last = _stem_at(tokens, first)
        endings: tuple[Ending, ...] = ()
        if stem.pos.startswith(_TAKES_ENDINGS) or stem.pos.endswith("形状詞可能"):
            endings = tuple(_endings(stem, tokens, last))
            last += sum(bool(it.surface) for it in endings)
        own = tokens[first : last + 1]
        surface = own[0].surface if last == first else "".join([token.surface for token in own])
        yield Word(surface, own[0].start, own[-1].end, stem.headword, stem.reading, stem.pos, endings, own)
        first = last + 1


def _endings(stem: _Stem, tokens: Sequence[Token], at: int) -> Iterator[Ending]:
    """One that is only a form of the unit before it has no surface."""
    if stem.is_potential:
        yield Ending("", *POTENTIAL)
    names = names_of_form(tokens[at])
    if names:
        yield Ending("", *names)
    while not names and at + 1 < len(tokens) and (ending := names_after(tokens[at], tokens[at + 1])):
        at += 1
        names = names_of_form(tokens[at])
        is_tara = names and tokens[at].lemma == "た"
        yield Ending(tokens[at].surface, *(names if names and is_tara else ending))
        if names and not is_tara:
            yield Ending("", *names)


def _stem_at(tokens: Sequence[Token], first: int) -> tuple[_Stem, int]:
    """A word before its endings, and the place of its last short unit."""
    stem, last = _stem_of(tokens[first]), first
    if first + 1 == len(tokens) or not stem.pos.startswith((*_IN_COMPOUNDS, "副詞")):
        return stem, last
    if tokens[first + 1].pos.startswith(_IN_COMPOUNDS):
        stem, last = _listed_compound(tokens, first) or (stem, last)
    if last + 1 < len(tokens):
        after = tokens[last + 1]
        is_verbal = "サ変" in tokens[last].pos and after.lemma == "為る"
        is_national = "地名" in tokens[last].pos and after.lemma in ("語", "人")
        if pos := "動詞-一般" if is_verbal else _NOUN if is_national else _DERIVES.get(after.pos):
            suffix = _stem_of(after)
            return _Stem(stem.headword + suffix.headword, stem.reading + suffix.reading, pos), last + 1
    return stem, last


def _listed_compound(tokens: Sequence[Token], first: int) -> tuple[_Stem, int] | None:
    """The longest run of units that the JLPT lists have as one word: お母さん, 図書館."""
    found, letters, reading = None, "", ""
    for at, token in enumerate(tokens[first : first + _LONGEST_COMPOUND], first):
        if not (token.pos.startswith(_IN_COMPOUNDS) and token.reading and may_start_word(reading)):
            break
        letters, reading = letters + token.headword, reading + to_hiragana(token.reading)
        if at > first and (headword := word_listed_as(letters, reading)):
            found = _Stem(headword, reading, _NOUN), at
    return found


@once_per_word
def _stem_of(token: Token) -> _Stem:
    feature, headword = token.feature, token.headword
    base = standard_base(feature)
    reading = to_hiragana(base) if is_kana(base) else ""
    # UniDic files 読める under 読む.
    lexeme = to_hiragana(feature.lForm)
    is_potential = feature.cType.startswith("下一段") and reading[:-2] == lexeme[:-1] and len(headword) > 2
    if is_potential and reading != lexeme:
        return _Stem(headword[:-2] + lexeme[-1], lexeme, token.pos, True)
    return _Stem(headword, reading, token.pos)
