"""Finding the dictionary entries that spell out a printed reading."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from hiragana_ma.convert.dictionary import BOUNDARY, Dictionary, Entry
from hiragana_ma.convert.mecab import locate
from hiragana_ma.corpus.sentence import Ruby
from hiragana_ma.text.characters import KANJI, has_kanji, is_kana, to_katakana
from hiragana_ma.text.normalize import Normalized, normalize

# Added to MeCab's costs, so that the search changes no more than the ruby demands.
_OTHER_ENTRY = 3_000
_OTHER_BOUNDARIES = 5_000
_INVENTED_READING = 22_000

# The search is cubic, and ruby over more characters than this is a gloss and not a reading.
_LONGEST_STRETCH = 24
_MOST_KANA_A_CHARACTER = 6

_ANY_KANA = "\0"  # in a wanted reading, one or more kana: a kanji with no ruby
_KANJI = re.compile(f"[{KANJI}]")
_KANJI_RUN_OR_OTHER = re.compile(f"([{KANJI}ヵヶ]+)|.")
_STARTS_A_SYLLABLE = "[^ァィゥェォャュョンー].*"


class Match(NamedTuple):
    """What the ruby makes of `entries[first:last]`: the same entries, or better ones."""

    first: int
    last: int
    entries: tuple[Entry, ...]


def follow_ruby(
    dictionary: Dictionary, entries: Sequence[Entry], prepared: Normalized, ruby: Iterable[Ruby]
) -> list[Entry]:
    """The entries, changed where they disagree with the ruby."""
    followed = list(entries)
    for match in reversed(list(match_ruby(dictionary, entries, prepared, ruby))):
        followed[match.first : match.last] = match.entries
    return followed


def match_ruby(
    dictionary: Dictionary, entries: Sequence[Entry], prepared: Normalized, ruby: Iterable[Ruby]
) -> Iterator[Match]:
    """The smallest matches of the entries under ruby, in order. Ruby that fits nothing is passed over."""
    text, spans = prepared.text, list(locate(entries, prepared.text))
    groups = _group(spans, _usable(ruby, prepared))
    limits = [group.first for group in groups[1:]] + [len(entries)]
    for (first, last, marks), limit in zip(groups, limits, strict=False):
        wanted = _wanted_reading(text, spans[first][0], spans[last - 1][1], marks)
        if len(wanted) in _advance(wanted, 0, "".join(map(_reading, entries[first:last]))):
            yield from (Match(index, index + 1, (entries[index],)) for index in range(first, last))
            continue
        # The kana that follow may turn out to be the word's own ending.
        if last < limit and is_kana(entries[last].word.surface):
            last += 1
        start, end = spans[first][0], spans[last - 1][1]
        if end - start <= _LONGEST_STRETCH:
            current = dict(zip(spans[first:last], entries[first:last], strict=True))
            search = _Search(dictionary, text, current, _wanted_reading(text, start, end, marks))
            before = entries[first - 1] if first else BOUNDARY
            after = entries[last] if last < len(entries) else BOUNDARY
            yield from _split_up(entries, first, search.best_path(before, after))


class _Group(NamedTuple):
    first: int
    last: int
    marks: list[Ruby]


def _usable(ruby: Iterable[Ruby], prepared: Normalized) -> Iterator[Ruby]:
    """The ruby that reads kanji in kana, placed on the prepared text."""
    done = 0
    for mark in sorted(ruby):
        start, end = bisect_left(prepared.offsets, mark.start), bisect_left(prepared.offsets, mark.end)
        reading = to_katakana("".join(normalize(mark.reading).text.split()))
        if start >= done and is_kana(reading) and has_kanji(prepared.text[start:end]):
            yield Ruby(start, end, reading)
            done = end


def _group(spans: Sequence[tuple[int, int]], ruby: Iterable[Ruby]) -> list[_Group]:
    """The shortest runs of words that no ruby crosses the edge of."""
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    groups: list[_Group] = []
    for mark in ruby:
        first, last = bisect_right(ends, mark.start), bisect_left(starts, mark.end)
        if groups and first < groups[-1].last:
            groups[-1] = _Group(groups[-1].first, last, [*groups[-1].marks, mark])
        else:
            groups.append(_Group(first, last, [mark]))
    return groups


def _wanted_reading(text: str, start: int, end: int, ruby: Iterable[Ruby]) -> str:
    parts = []
    for mark in ruby:
        parts += [text[start : mark.start], mark.reading]
        start = mark.end
    return _KANJI.sub(_ANY_KANA, to_katakana("".join([*parts, text[start:end]]).replace(" ", "")))


def _reading(entry: Entry) -> str:
    surface = entry.word.surface
    return (entry.word.reading or surface) if has_kanji(surface) else to_katakana(surface)


def _advance(wanted: str, position: int, reading: str) -> set[int]:
    """The positions in `wanted` that can be reached by reading on from `position`."""
    if _ANY_KANA not in wanted:
        return {position + len(reading)} if wanted.startswith(reading, position) else set()
    positions = {position}
    for kana in reading:
        stay = {at for at in positions if wanted.startswith(_ANY_KANA, at)}
        positions = stay | {at + 1 for at in positions if wanted.startswith((_ANY_KANA, kana), at)}
    return positions


@dataclass(frozen=True)
class _Search:
    """MeCab's search over a few words, held to the paths that have the wanted reading."""

    dictionary: Dictionary
    text: str
    current: dict[tuple[int, int], Entry]
    wanted: str

    def best_path(self, before: Entry, after: Entry) -> tuple[Entry, ...]:
        """Empty if no path has the reading."""
        start, stop = min(self.current)[0], max(self.current)[1]
        connect = self.dictionary.connection_cost
        # By place in the text, then by place in the reading and last word's class: a cost and its path.
        best: dict[int, dict[tuple[int, int], tuple[int, tuple[Entry, ...]]]] = {
            place: {} for place in range(start, stop + 1)
        }
        best[start][0, before.right_id] = 0, (before,)
        for place in range(start, stop):
            if self.text[place] == " ":
                best[place + 1] = best[place]
                continue
            for (position, _), (cost, path) in best[place].items():
                for entry, penalty in self._steps(place, stop, position):
                    total = cost + connect(path[-1], entry) + entry.cost + penalty
                    ending = best[place + len(entry.word.surface)]
                    for reached in _advance(self.wanted, position, _reading(entry)):
                        rival = ending.get((reached, entry.right_id))
                        if rival is None or total < rival[0]:
                            ending[reached, entry.right_id] = total, (*path, entry)
        whole = [found for (position, _), found in best[stop].items() if position == len(self.wanted)]
        if not whole:
            return ()
        return min(whole, key=lambda found: found[0] + connect(found[1][-1], after))[1][1:]

    def _steps(self, start: int, stop: int, position: int) -> Iterator[tuple[Entry, int]]:
        """The words that may begin at `start`, each with its penalty."""
        for end in range(start + 1, stop + 1):
            known = self.dictionary.entries(self.text[start:end])
            current = self.current.get((start, end))
            if current is None:
                # UniDic lists most kanji alone as symbols, which would spell out any reading at all.
                yield from ((entry, _OTHER_BOUNDARIES) for entry in known if entry.feature.pos1 != "記号")
            else:
                yield current, 0
                yield from ((entry, _OTHER_ENTRY) for entry in known)
            if model := current or self._joined(start, end):
                for reading in self._possible_readings(model.word.surface, position):
                    if all(entry.word.reading != reading for entry in known):
                        yield model.read_as(reading), _INVENTED_READING

    def _joined(self, start: int, end: int) -> Entry | None:
        """An unknown word in place of several words all in kanji, as 彼奴 would be if read あいつ."""
        surface = self.text[start:end]
        inside = [entry for (first, last), entry in self.current.items() if start <= first and last <= end]
        if _KANJI.sub("", surface) or "".join([entry.word.surface for entry in inside]) != surface:
            return None
        return Entry.unknown(surface, inside)

    def _possible_readings(self, surface: str, position: int) -> Iterator[str]:
        """The stretches of the wanted reading from `position` that keep the surface's own kana."""
        shape = _KANJI_RUN_OR_OTHER.sub(
            lambda at: _STARTS_A_SYLLABLE if at[1] else re.escape(at[0]), to_katakana(surface)
        )
        for reading in accumulate(self.wanted[position : position + _MOST_KANA_A_CHARACTER * len(surface)]):
            if has_kanji(surface) and is_kana(reading) and re.fullmatch(shape, reading):
                yield reading


def _split_up(entries: Sequence[Entry], first: int, path: Sequence[Entry]) -> Iterator[Match]:
    """Cut a path that replaces `entries[first:]` wherever the two share a boundary."""
    last, ahead = first, 0
    pending: list[Entry] = []
    for entry in path:
        pending.append(entry)
        ahead += len(entry.word.surface)
        while ahead > 0:
            ahead -= len(entries[last].word.surface)
            last += 1
        if ahead == 0:
            yield Match(first, last, tuple(pending))
            first, pending = last, []
