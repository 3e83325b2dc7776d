"""A model's own parts of speech and conjugations, for giving new words their forms."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from hiragana_ma.adapt.user_words import UserWord
from hiragana_ma.convert.sounds import pronounce
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.errors import InputError
from hiragana_ma.lattice.entries import Inflection, inflect
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import CLASS
from hiragana_ma.text.characters import KATAKANA, is_kana, to_hiragana

_NOUN, _VERB, _ADJECTIVE = "名詞-普通名詞-一般", "動詞-一般", "形容詞-一般"
# Everyday names, and IPADIC's.
_OTHER_NAMES = {
    _NOUN: ("noun", "名詞", "名詞-一般"),
    "名詞-固有名詞-一般": ("name", "proper noun", "固有名詞", "名詞-固有名詞", "名詞-固有名詞-組織", "組織"),
    "名詞-固有名詞-人名-一般": ("person", "人名", "名詞-固有名詞-人名"),
    "名詞-固有名詞-地名-一般": ("place", "地名", "名詞-固有名詞-地域-一般"),
    "名詞-普通名詞-サ変可能": ("サ変名詞", "名詞-サ変接続"),
    _VERB: ("verb", "動詞", "動詞-自立"),
    _ADJECTIVE: ("adjective", "i-adjective", "形容詞", "形容詞-自立"),
    "形状詞-一般": ("na-adjective", "形容動詞", "名詞-形容動詞語幹"),
    "副詞": ("adverb", "副詞-一般", "副詞-助詞類接続"),
    "感動詞-一般": ("interjection", "感動詞"),
}
_BY_OTHER_NAME = {name: pos for pos, names in _OTHER_NAMES.items() for name in names}
_GODAN_ROWS = dict(zip("くぐすつぬぶむるう", [*"カガサタナバマラ", "ワア"], strict=True))
_ICHIDAN_ROWS = "アカガサザタダナハバマラ"
_ICHIDAN = {"上": "いきぎしじちぢにひびみり", "下": "えけげせぜてでねへべめれ"}
_REGULAR_SHARE = 0.02  # of the words of a conjugation, that must have a form


class Grammar:
    def __init__(self, model: LatticeModel) -> None:
        patterns, inflections = model.entries.inflections(model.candidate_entries)
        classes = model.tables.words[model.tables.candidate_words, CLASS]
        size = int(classes.max()) + 1
        keys, counts = np.unique(patterns * np.int64(size) + classes, return_counts=True)
        self._classes: defaultdict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
        self._forms: defaultdict[str, Counter[Inflection]] = defaultdict(Counter)
        self._parts_of_speech: Counter[str] = Counter()
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            it = inflections[key // size]
            self._forms[it.conjugation_type][it._replace(pos="")] += count
            self._parts_of_speech[it.pos] += count
            for length in (0, 1, 3):
                self._classes[it[:length]][key % size] += count

    def class_of(self, word: Word) -> int:
        """The commonest among words with its tags."""
        tags = word.pos, word.conjugation_type or "*", word.conjugation_form or "*"
        keys = tags, (word.pos,), (self._find_pos(word.pos),), ()
        return next(self._classes[key] for key in keys if key in self._classes).most_common(1)[0][0]

    def forms(self, listed: UserWord, reading: str) -> Iterator[Word]:
        """Each with its dictionary form as `base_form`. A word listed alone gets all that it looks like."""
        word, lemma = listed.word, listed.lemma or listed.word
        for pos in [self._pos(listed)] if listed.pos else _likely_parts_of_speech(word):
            if (
                pos.startswith("動詞")
                and word.endswith("する")
                and len(word) > 3
                and not listed.conjugation_type
            ):
                # UniDic's short units have 勉強 and する apart.
                noun = UserWord(word[:-2], pos="サ変名詞", lemma=lemma.removesuffix("する"))
                yield from self.forms(noun, reading[:-2])
                continue
            kind, _, only_form = listed.conjugation_type.partition(" ")
            base = Word(
                word, pos, kind, only_form, lemma, reading, listed.lemma or word, reading, pronounce(reading)
            )
            conjugates = pos.startswith(("動詞", "形容詞")) and not only_form
            yield from self._conjugated(base) if conjugates else [base]

    def _conjugated(self, base: Word) -> Iterator[Word]:
        kind = base.conjugation_type or _conjugation_of(base)
        if kind not in self._forms:
            problem = (
                f"no conjugation is called {kind}" if kind else "it doesn't end as a dictionary form does"
            )
            raise InputError(f"{base.surface} can't be conjugated: {problem}")
        least = _REGULAR_SHARE * max(self._forms[kind].values())
        for it, count in self._forms[kind].most_common():
            if count >= least and inflect(base.surface, it.kana_edit[0]):
                yield base._replace(
                    surface=inflect(base.surface, to_hiragana(it.kana_edit)),
                    conjugation_type=kind,
                    conjugation_form=it.conjugation_form,
                    reading=base.reading and inflect(base.reading, it.kana_edit),
                    pronunciation=base.reading and pronounce(inflect(base.reading, it.kana_edit)),
                )

    def _pos(self, listed: UserWord) -> str:
        if pos := self._find_pos(listed.pos):
            return pos
        raise InputError(
            f"{listed.word}: no part of speech is called {listed.pos!r}; use 名詞, 人名, 地名, 動詞, 形容詞, "
            "副詞 or one that `analyze` prints"
        )

    def _find_pos(self, name: str) -> str:
        """The commonest that has these levels."""
        levels = "-".join(re.findall(r"[^-,*]+", name))
        for wanted in (_BY_OTHER_NAME.get(name.casefold()) or _BY_OTHER_NAME.get(levels), levels):
            for pos, _ in self._parts_of_speech.most_common():
                if wanted and f"-{wanted}-" in f"-{pos}-":
                    return pos
        return ""


def _likely_parts_of_speech(word: str) -> Iterator[str]:
    if not (word.endswith("する") and len(word) > 3):
        yield _NOUN
    if len(word) > 2 and word[-1] in ("い", *_GODAN_ROWS):
        yield _ADJECTIVE if word[-1] == "い" else _VERB


def _conjugation_of(base: Word) -> str:
    """By its ending. Only the list can say that one such as 散る is not 上一段."""
    word, ending = base.surface, base.surface[-1]
    if base.pos.startswith("形容詞"):
        return "形容詞" if ending == "い" else ""
    # A verb made of a loanword, or whose kanji stands right before る, is 五段: ディスる, 帰る.
    before = word[-2:-1]
    if ending == "る" and is_kana(before) and not re.match(f"[{KATAKANA}]", before):
        for grade, letters in _ICHIDAN.items():
            if before in letters:
                return f"{grade}一段-{_ICHIDAN_ROWS[letters.index(before)]}行"
    return f"五段-{_GODAN_ROWS[ending]}行" if ending in _GODAN_ROWS else ""
