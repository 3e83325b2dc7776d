"""The regular sound changes between a numeral and its counter: いっぴき, にひき, さんびき.

Readings data has too few of each pair to learn them from, so the model only chooses the words
(ふん or ぶん for 分), and these rules say which forms of them can stand together.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from hiragana_ma.convert.dictionary import Entry
from hiragana_ma.convert.sounds import onset

_ARABIC = re.compile("[0-9]*([1-9])(0*)")
_VOICELESS = frozenset("KSTHP")
# The consonants before which a numeral's last syllable becomes っ. For 八 this is optional.
_DOUBLES = dict.fromkeys("一八十", _VOICELESS) | dict.fromkeys("六百", frozenset("KHP"))
_VOICING_NUMERALS = frozenset("三千万何")
# The days that have native names: ふつか, とおか, はつか.
_NATIVE_DAYS = frozenset(map(str, (*range(2, 11), 14, 20, 24)))

# UniDic's names for the forms, and for the kinds of word that have them.
_PLAIN, _VOICED, _WITH_P = "基本形", "濁音形", "半濁音形"
_TAKES_B_OR_P, _TAKES_P = "混合", "半濁"


def is_numeral(entry: Entry) -> bool:
    return entry.feature.pos2 == "数詞"


def follows_counter_rules(entry: Entry) -> bool:
    """Whether the entry is a form that these rules may call for."""
    return _may_double(entry) or _is_h_counter(entry)


def last_numeral(surface: str) -> str:
    """The numeral that is said last, which decides a counter's sound: 三 for 23, and 百 for 300."""
    if number := _ARABIC.fullmatch(surface):
        digit, zeros = number.groups()
        return ("〇一二三四五六七八九"[int(digit)] + "十百千万")[min(len(zeros), 4)]
    return "千" if surface == "000" else surface[-1]


def misfits(before: Entry, entries: Sequence[Entry], after: Entry) -> set[tuple[str, str]]:
    """The (lemma reading, reading) pairs among one surface's entries that can't stand in this place."""
    return {
        (entry.word.lemma_reading, entry.word.reading)
        for entry in entries
        if (is_numeral(before) and not _counter_fits(before, entry))
        or (is_numeral(entry) and not _numeral_fits(entry, after))
    }


def _may_double(entry: Entry) -> bool:
    return is_numeral(entry) and entry.word.origin == "漢" and entry.feature.fType.endswith("促")


def _is_h_counter(entry: Entry) -> bool:
    return entry.word.origin == "漢" and entry.feature.iType.endswith((_TAKES_B_OR_P, _TAKES_P))


def _numeral_fits(numeral: Entry, following: Entry) -> bool:
    last, consonant = last_numeral(numeral.word.surface), onset(following.word.lemma_reading)
    # The native numerals are struck out with the plain forms: いっぴき, not いちひき or ひとひき.
    if last not in _DOUBLES or not (_may_double(numeral) or numeral.word.origin == "和"):
        return True
    doubles = consonant in _DOUBLES[last]
    if numeral.word.reading.endswith("ッ"):
        return doubles
    is_counter = "助数詞" in following.word.pos or following.feature.pos1 == "接尾辞"
    return not (doubles and is_counter and following.word.origin == "漢" and last != "八")


def _day_fits(number: Entry, day: Entry) -> bool:
    return day.word.reading.startswith("カ" if number.word.surface.lstrip("0") in _NATIVE_DAYS else "ニ")


def _counter_fits(numeral: Entry, counter: Entry) -> bool:
    if numeral.word.surface.isdecimal() and counter.word.surface in ("日", "日間"):
        return _day_fits(numeral, counter)
    kind, form = counter.feature.iType, counter.feature.iForm
    if not _is_h_counter(counter):
        return True
    last, said = last_numeral(numeral.word.surface), numeral.word.reading
    if said.endswith("ッ") or (not said and last in _DOUBLES):
        return form == _WITH_P
    # Counters in ふ never take b, although UniDic lists the form.
    after_n = _VOICED if kind.endswith(_TAKES_B_OR_P) and not kind.startswith("フ") else _WITH_P
    if last in _VOICING_NUMERALS:
        return form == after_n
    return form == _PLAIN or (last == "四" and form == after_n == _WITH_P)
