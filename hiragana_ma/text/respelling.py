"""The ways in which people spell kana other than the standard one, as rules about single letters.

The lattice follows these rules as it looks words up, and tokens name the ones that they needed.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, IntEnum
from functools import cache
from typing import NamedTuple

LONGEST_WORD = 32  # that a rule is tried on


class Habit(IntEnum):
    """Rules that go together: whoever follows one is likely to follow the others."""

    STRETCHED = 1
    BY_EAR = 2
    FULL_SIZE = 4
    OLD = 8


class Place(Enum):
    """Where in a word a rule holds: whether it may begin one, and whether it must end one."""

    ANYWHERE = True, False
    INSIDE = False, False
    ENDING = False, True
    PARTICLE = True, True  # and the word is a function word

    def __init__(self, may_begin: bool, must_end: bool) -> None:
        self.may_begin, self.must_end = may_begin, must_end


class Rule(NamedTuple):
    typed: str  # one letter
    meant: str  # up to two
    habit: Habit
    cost: float  # in nats
    habitual_cost: float  # in a line that has shown the habit
    place: Place = Place.INSIDE
    after: str = ""  # if set, the letter before must be one of these
    before: str = ""  # and so for the letter that follows, which is in the same word


_A, _I, _U, _E, _O = _ROWS = (
    "あかさたなはまやらわがざだばぱぁゃ",
    "いきしちにひみりぎじぢびぴぃ",
    "うくすつぬふむゆるぐずづぶぷぅゅゔ",
    "えけせてねへめれげぜでべぺぇ",
    "おこそとのほもよろごぞどぼぽぉょを",
)
_WAVES = "〜~"
_MARKS = "ー" + _WAVES
_KANA = "".join(_ROWS) + "ん"
_PALATALS = _I[1:-1]
# Columns of the table of sounds, in the rows a, i, e and o.
_COLUMNS = list(
    zip(
        "かさたなはまらがざだばぱ",
        "きしちにひみりぎじぢびぴ",
        "けせてねへめれげぜでべぺ",
        "こそとのほもろごぞどぼぽ",
        strict=True,
    )
)
_ITERATION = re.compile("([ぁ-ゖァ-ヺ])([ゝゞヽヾ]+)")


def _stretched() -> Iterator[Rule]:
    habit = Habit.STRETCHED
    for mark in _MARKS:
        yield Rule(mark, "", habit, 4, 3, after=_KANA)
        yield Rule(mark, "", habit, 0.25, 0.25, after=_MARKS)
    for row, small in zip(_ROWS, "ぁぃぅぇぉ", strict=True):
        vowel = row[0]
        yield Rule(small, "", habit, 2, 1, after=row + _MARKS)
        yield Rule(small, vowel, habit, 2, 1)
        yield Rule(small, "ー", habit, 3, 2, after=row)
        yield Rule(vowel, "", habit, 4, 1, after=row, before=vowel)
        yield Rule(vowel, "", habit, 4, 2, after=vowel + _MARKS)
    yield Rule("ぇ", "い", habit, 2, 1, after=_E)
    yield Rule("ぉ", "う", habit, 2, 1, after=_O)
    for wave in _WAVES:
        yield Rule(wave, "ー", habit, 2, 1, after=_KANA)
        yield from _long_vowels(wave, habit, 2.5, 1.5)
    # ない as ねえ, and すごい as すげえ. The second letter is then a long vowel by ear.
    for a, _, e, o in _COLUMNS:
        yield Rule(e, a, habit, 3, 2, Place.ANYWHERE if e == "ね" else Place.INSIDE, before="えぇ" + _MARKS)
        yield Rule(e, o, habit, 5, 3, before="えぇ" + _MARKS)


def _by_ear() -> Iterator[Rule]:
    habit = Habit.BY_EAR
    yield from _long_vowels("ー", habit, 2.5, 0.25)
    yield Rule("え", "い", habit, 3, 0.75, after=_E)
    yield Rule("お", "う", habit, 3, 0.75, after=_O)
    yield Rule("い", "え", habit, 7, 5, after=_E)
    yield Rule("う", "お", habit, 6, 4, after=_O)
    for row in _ROWS:
        yield Rule(row[0], "ー", habit, 5, 3, after=row + "お" * (row is _O))
    yield Rule("う", "ー", habit, 6, 4, after=_O)
    for typed, meant in ("わは", "えへ", "おを"):
        yield Rule(typed, meant, habit, 3.5, 0.75, Place.PARTICLE)
    yield Rule("わ", "は", habit, 5, 2, Place.ENDING)
    yield Rule("ゆ", "い", habit, 5, 1.5, Place.ANYWHERE, before="うー")
    yield Rule("ず", "づ", habit, 3.5, 1, Place.ANYWHERE)
    yield Rule("じ", "ぢ", habit, 3.5, 1, Place.ANYWHERE)
    yield Rule("づ", "ず", habit, 4, 2.5, Place.ANYWHERE)
    yield Rule("ぢ", "じ", habit, 3, 2, Place.ANYWHERE)


def _long_vowels(mark: str, habit: Habit, cost: float, habitual_cost: float) -> Iterator[Rule]:
    for vowel, rows in zip("あいうえお", (_A, _I + _E, _U + _O, _E, _O), strict=True):
        yield Rule(mark, vowel, habit, cost, habitual_cost, after=rows)


def _full_size() -> Iterator[Rule]:
    habit = Habit.FULL_SIZE
    yield Rule("つ", "っ", habit, 4.5, 0.75)
    yield Rule("つ", "っ", habit, 7, 2, Place.ANYWHERE, before="てたけぽ")
    for typed, meant in ("やゃ", "ゆゅ", "よょ"):
        yield Rule(typed, meant, habit, 4, 0.5, after=_PALATALS)
    for typed, after in {"あ": "ふゔ", "い": "ふてでゔ", "え": "ふしちじゔ", "お": "ふゔ"}.items():
        yield Rule(typed, chr(ord(typed) - 1), habit, 7, 2, after=after)


def _old() -> Iterator[Rule]:
    habit = Habit.OLD
    yield Rule("ゐ", "い", habit, 0.25, 0.25, Place.ANYWHERE)
    yield Rule("ゑ", "え", habit, 0.25, 0.25, Place.ANYWHERE)
    yield Rule("を", "お", habit, 8, 3, Place.ANYWHERE)
    yield Rule("は", "わ", habit, 7, 1.5)
    for typed, meant in ("ひい", "ふう", "へえ", "ほお"):
        yield Rule(typed, meant, habit, 4.5, 0.5)
    lengthened = [(a, o) for a, _, _, o in _COLUMNS] + [
        ("あ", "お"),
        ("わ", "お"),
        ("や", "よ"),
        ("え", "よ"),
    ]
    lengthened += [(i, i + "ゅ") for i in _PALATALS] + [(e, i + "ょ") for _, i, e, _ in _COLUMNS]
    for typed, meant in lengthened:
        yield Rule(typed, meant, habit, 5.5, 1, Place.ANYWHERE, before="うふ")
    for typed in "やゃ":
        yield Rule(typed, "ょ", habit, 4, 1, after=_PALATALS, before="うふ")


@cache
def rules_by_letter() -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in (*_stretched(), *_by_ear(), *_full_size(), *_old()):
        found.setdefault(rule.typed, []).append(rule)
    return found


def habits_between(typed: str, standard: str) -> set[Habit] | None:
    """The likeliest habits that make one word's hiragana of the other's, or None if none do."""
    if typed == standard:
        return set()
    if len(typed) > LONGEST_WORD:
        return None
    reached: dict[int, tuple[float, set[Habit]]] = {0: (0, set())}
    for i, letter in enumerate(typed):
        steps = [(it.meant, it.cost, {it.habit}) for it in _rules_at(typed, i)]
        steps.append((letter, 0.0, set()))
        earlier, reached = reached, {}
        for done, (cost, habits) in earlier.items():
            for meant, more, habit in steps:
                end = done + len(meant)
                if standard.startswith(meant, done) and (end not in reached or cost + more < reached[end][0]):
                    reached[end] = cost + more, habits | habit
    return reached[len(standard)][1] if len(standard) in reached else None


def _rules_at(word: str, i: int) -> Iterator[Rule]:
    earlier, later = word[i - 1] if i else " ", word[i + 1 : i + 2] or " "
    for rule in rules_by_letter().get(word[i], ()):
        fits = (i or rule.place.may_begin) and (later == " " or not rule.place.must_end)
        if fits and earlier in (rule.after or earlier) and later in (rule.before or later):
            yield rule


def spell_out_iterations(text: str) -> str:
    """こゝろ as こころ, and すゞめ as すずめ. The length stays the same."""
    if "ゝ" in text or "ゞ" in text or "ヽ" in text or "ヾ" in text:
        return _ITERATION.sub(_repeat, text)
    return text


def _repeat(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFD", found[1])[0]
    voiced = unicodedata.normalize("NFC", plain + "\u3099")[0]
    return found[1] + "".join([voiced if mark in "ゞヾ" else plain for mark in found[2]])
