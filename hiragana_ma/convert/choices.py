"""The ways in which a word that MeCab found could be read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hiragana_ma.convert.clues import rival_marks, traits
from hiragana_ma.convert.counters import follows_counter_rules, is_numeral, misfits
from hiragana_ma.convert.dictionary import BOUNDARY, CACHED_WORDS, Dictionary, Entry
from hiragana_ma.text.characters import has_kanji

# Where training has nothing to say, these keep MeCab's choice.
_RIVAL_HANDICAP = 1.5
_AMENDMENT_HANDICAP = 3.0
_COST_PER_POINT = 1500

# For the surfaces that training saw often, the readings that they ever had. No others are tried,
# which is faster and no less accurate.
Attested = Mapping[str, Collection[str]]


class Amendment(NamedTuple):
    """A reading that takes more than another entry: other boundaries, or a reading that UniDic lacks."""

    found: tuple[str, ...]  # the surfaces of MeCab's words
    surfaces: tuple[str, ...]
    readings: tuple[str, ...]

    @classmethod
    def between(cls, found: Sequence[Entry], right: Sequence[Entry]) -> Amendment:
        return cls(_surfaces(found), _surfaces(right), tuple([entry.word.reading for entry in right]))

    @classmethod
    def parse(cls, line: str) -> Amendment:
        return cls(*(tuple(field.split(" ")) for field in line.split("\t")))

    def __str__(self) -> str:
        return "\t".join(map(" ".join, self))


class Choice(NamedTuple):
    """Entries to put in the place of `width` of MeCab's words, and what the model knows of them."""

    entries: tuple[Entry, ...]
    width: int
    traits: tuple[str, ...]
    marks: tuple[str, ...] = ()
    prior: float = 0.0  # the score before any learning


class Alternatives(NamedTuple):
    own: Choice
    readings: list[list[Entry]]  # the entries of one surface, in a list for each reading
    amendments: list[Amendment]


class Choices:
    """Lists the readings of each word in its context, for training and for reading alike."""

    def __init__(self, dictionary: Dictionary, amendments: Iterable[Amendment], attested: Attested) -> None:
        self._dictionary = dictionary
        self._attested = attested
        self._amendments: dict[str, list[Amendment]] = defaultdict(list)
        for amendment in amendments:
            self._amendments[amendment.found[0]].append(amendment)
        self.alternatives = lru_cache(CACHED_WORDS)(self._alternatives)
        self._amend = lru_cache(CACHED_WORDS)(self._amended)

    def at(self, before: Entry, entries: Sequence[Entry], index: int, others: Alternatives) -> list[Choice]:
        """The choices for `entries[index]`, given what `alternatives` says of it."""
        found = entries[index]
        after = entries[index + 1] if index + 1 < len(entries) else BOUNDARY
        own_cost, _ = self._dictionary.cheapest(before, (found,), after)
        readings = others.readings
        if is_numeral(before) or is_numeral(found):
            readings = _fitting(before, readings, after, self._dictionary.entries(found.word.surface))
        choices = []
        for same_reading in readings:
            if same_reading[0] is found:
                choices.append(others.own)
            else:
                cost, entry = self._dictionary.cheapest(before, same_reading, after)
                gap = cost - own_cost
                prior = -_RIVAL_HANDICAP - gap / _COST_PER_POINT
                choices.append(Choice((entry,), 1, traits(entry), rival_marks(found, entry, gap), prior))
        # What follows digits is amended only in halves of words, like the たち of 1日.
        for amendment in () if before.word.surface.isdecimal() else others.amendments:
            end = index + len(amendment.found)
            if _surfaces(entries[index:end]) == amendment.found:
                choices.append(self._amend(amendment, *entries[index:end]))
        return choices

    def _alternatives(self, entry: Entry) -> Alternatives | None:
        """What `at` needs to know of an entry, or None if it has only one reading."""
        surface = entry.word.surface
        by_reading = {entry.word.reading: [entry]}
        for rival in self._dictionary.entries(surface) if has_kanji(surface) else ():
            if rival.word.reading not in ("", entry.word.reading) and self._is_plausible(rival):
                by_reading.setdefault(rival.word.reading, []).append(rival)
        amendments = self._amendments.get(surface, [])
        if len(by_reading) == 1 and not amendments:
            return None
        return Alternatives(Choice((entry,), 1, traits(entry)), list(by_reading.values()), amendments)

    def _is_plausible(self, rival: Entry) -> bool:
        attested = self._attested.get(rival.word.surface)
        return attested is None or rival.word.reading in attested or follows_counter_rules(rival)

    def _amended(self, amendment: Amendment, *found: Entry) -> Choice:
        candidates = []
        for surface, reading in zip(amendment.surfaces, amendment.readings, strict=True):
            exact = [entry for entry in self._dictionary.entries(surface) if entry.word.reading == reading]
            model = found[0] if found[0].word.surface == surface else Entry.unknown(surface, found)
            candidates.append(exact or [model.read_as(reading)])
        entries = min(product(*candidates), key=self._dictionary.path_cost)
        name = str(amendment).replace("\t", " ")
        return Choice(entries, len(found), (name, "amended"), prior=-_AMENDMENT_HANDICAP)


def _fitting(
    before: Entry, readings: list[list[Entry]], after: Entry, known: Sequence[Entry]
) -> list[list[Entry]]:
    """The readings without those that the rules for counters forbid, unless they forbid all."""
    banned = misfits(before, known, after)
    allowed = [
        [entry for entry in same_reading if (entry.word.lemma_reading, entry.word.reading) not in banned]
        for same_reading in readings
    ]
    return [same_reading for same_reading in allowed if same_reading] or readings


def _surfaces(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple([entry.word.surface for entry in entries])
