"""Words that the dictionary lacks and a text repeats, such as an invented name, read alike throughout.

Where the search came close to an unknown word, three of its letters are looked for in the rest of the text.
Each stretch of kana that recurs around them is tried as a name, and the one that scores best is taken.
"""

from __future__ import annotations

import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from operator import itemgetter

import numpy as np

from hiragana_ma.lattice.kernels.spans import NAME_BONUS
from hiragana_ma.lattice.tables import CODE_POINT_BITS, COST_PER_NAT, SCORE_PER_COST, Array
from hiragana_ma.text.characters import HIRAGANA, KATAKANA, code_points

FindWords = Callable[[Array], Array]

_SCORES, _NAME_STARTS = 3, 4  # rows of what the search finds
_CORE = 3  # letters, and so the length of the shortest name
_REACH = 6  # letters that a name may have on each side of its core
_CONTEXT = _REACH + 3
_TRIALS = 6  # places that a name is tried at
_SEEN_SHARE = 0.2  # of a core's places, that must have come close
_NAT = SCORE_PER_COST * COST_PER_NAT
_LOSS_PER_DOUBLING, _MOST_LOSS = 3, 12  # in nats: the more often a name comes, the less likely it may be
_MOST_CORES = 400  # in a text, which keeps the time linear
_TITLE = re.compile("ちゃん?$|ちゃん|くん|さん|さま")
_NAME = re.compile(f"(?![ぁぃぅぇぉゃゅょっんァィゥェォャュョッンー])(?:[{HIRAGANA}ー]+|[{KATAKANA}ー]+)")


def agree_on_names(
    text: str, firsts: Sequence[int], found: Array, search: FindWords, first_known: int
) -> Array:
    """The words of the texts that start at `firsts`, given all the rows that `search` found in them."""
    if len(found) <= _NAME_STARTS:
        return found
    ends, starts = found[np.ix_((1, _NAME_STARTS), found[_NAME_STARTS] >= 0)].tolist()
    places = sorted(
        {at for start, end in zip(starts, ends, strict=True) for at in range(start, end - _CORE + 1)}
    )
    holders = found[:, found[0].searchsorted(np.array(places, found.dtype), "right") - 1]
    is_in_known_word = (holders[1] - _CORE >= places) & (holders[2] >= first_known)
    counts = Counter(
        (bisect(firsts, at) - 1, text[at : at + _CORE]) for at in compress(places, ~is_in_known_word)
    )
    bounds, cores, found = [*firsts, len(text)], defaultdict[int, Counter[str]](Counter), found[:3]
    for (number, core), count in counts.items():
        if count > 1:
            cores[number][core] = count
    parts: list[Array] = []
    done = 0
    for number, its_cores in cores.items():
        start, end = bounds[number : number + 2]
        first, last = found[0].searchsorted(np.array([start, end], found.dtype))
        shift = np.array([[start], [start], [0]], np.int32)
        own = _agree(text[start:end], its_cores, found[:, first:last] - shift, search, first_known)
        parts += [found[:, done:first], own + shift]
        done = last
    return np.concatenate([*parts, found[:, done:]], axis=1) if parts else found


def _agree(text: str, cores: Counter[str], found: Array, search: FindWords, first_known: int) -> Array:
    places = [
        (len(name), np.array(_starts_of(name, text), found.dtype)) for name in _names(text, cores, search)
    ]
    # A name that the dictionary has needs no help.
    places = [it for it in places if (found[2, _words_at(found, *it)] < first_known).all()]
    if not places:
        return found
    name_lengths = np.zeros(len(text), np.uint32)
    for length, starts in sorted(places, key=itemgetter(0)):
        name_lengths[starts] = length
    found = _search_again(code_points(text), name_lengths, found, search)
    for length, starts in places:
        words = _words_at(found, length, starts)
        if len(words := words[found[2, words] < first_known]):
            found[2, words] = np.bincount(found[2, words]).argmax()
    return found


def _words_at(found: Array, length: int, starts: Array) -> Array:
    words = np.minimum(found[0].searchsorted(starts), found.shape[1] - 1)
    return np.asarray(words[(found[0, words] == starts) & (found[1, words] == starts + length)])


def _names(text: str, cores: Counter[str], search: FindWords) -> Iterator[str]:
    settled: set[int] = set()
    for core, seen in cores.most_common(_MOST_CORES):
        starts = _starts_of(core, text)
        if seen < _SEEN_SHARE * len(starts):
            continue
        starts = [start for start in starts if start not in settled and start + _CORE - 1 not in settled]
        if len(starts) < 2:
            continue
        sample = starts[:: -(-len(starts) // _TRIALS)]
        offset, name, loss = _best_name([_excerpt(text, start) for start in sample], search)
        found = [start + offset for start in starts if text.startswith(name, max(start + offset, 0))]
        settled.update(at for start in found for at in range(start, start + len(name)))
        if name and loss < min(_LOSS_PER_DOUBLING * math.log2(max(len(found), 1)), _MOST_LOSS):
            yield name


def _excerpt(text: str, start: int) -> str:
    """A line's worth with the core in its middle."""
    before = re.split("[\n\r]", text[max(start - _CONTEXT, 0) : start])[-1]
    return before.rjust(_CONTEXT) + re.split("[\n\r]", text[start : start + _CORE + _CONTEXT])[0]


def _best_name(excerpts: Sequence[str], search: FindWords) -> tuple[int, str, float]:
    """Its offset from the core, itself, and the nats that an excerpt loses if it is an unknown word."""
    holders: dict[tuple[int, str], list[int]] = {}
    for number, excerpt in enumerate(excerpts):
        for start in range(_CONTEXT - _REACH, _CONTEXT + 1):
            longest = _NAME.match(excerpt, start, _CONTEXT + _CORE + _REACH)
            for end in range(_CONTEXT + _CORE, longest.end() + 1 if longest else 0):
                holders.setdefault((start, excerpt[start:end]), []).append(number)
    least = max(2, len(excerpts) / 2)
    tried = {key: it for key, it in holders.items() if len(it) >= least and not _TITLE.search(key[1], 2)}
    if not tried:
        return 0, "", 0
    lines = [(0, 0, it) for it in excerpts]
    lines += [(start, len(name), excerpts[it]) for (start, name), numbers in tried.items() for it in numbers]
    scores = iter(_scores(lines, search))
    plain = [next(scores) for _ in excerpts]
    gains = {key: sum(next(scores) - plain[it] for it in numbers) for key, numbers in tried.items()}
    start, name = best = max(gains, key=lambda it: gains[it] - _handicap(it[1]) * len(tried[it]))
    return start - _CONTEXT, name, (SCORE_PER_COST * NAME_BONUS - gains[best] / len(tried[best])) / _NAT


def _handicap(name: str) -> float:
    """Or a name would take in whatever it always stands beside, and a particle above all."""
    return _NAT * (0.75 * len(name) + 2.5 * (name[-1] in "はがのをにへ"))


def _scores(lines: Sequence[tuple[int, int, str]], search: FindWords) -> list[int]:
    """Of each line, after the start and the length of a name in it."""
    starts, lengths, texts = zip(*lines, strict=True)
    bounds = np.cumsum([0, *(len(text) + 1 for text in texts)])
    codes = code_points("\n".join(texts)).copy()
    codes[bounds[:-1] + starts] |= np.array(lengths, np.uint32) << CODE_POINT_BITS
    found = _search_marked(codes, search)
    return list(found[_SCORES, found[0].searchsorted(bounds[1:]) - 1].tolist())


def _search_marked(codes: Array, search: FindWords) -> Array:
    codes.flags.writeable = False  # as the kernel is compiled for
    return search(codes)


def _starts_of(letters: str, text: str) -> list[int]:
    starts, start = [], -1
    while (start := text.find(letters, start + 1)) >= 0:
        starts.append(start)
    return starts


def _search_again(codes: Array, name_lengths: Array, found: Array, search: FindWords) -> Array:
    """Only sentences in which a name was missed are searched, and the others are blanked out."""
    is_missed = name_lengths > 0
    is_missed[found[0, found[1] - found[0] == name_lengths[found[0]]]] = False
    if not is_missed.any():
        return found
    is_break = (codes == ord("\n")) | (codes == ord("\r"))
    ends = found[1, :-1]
    is_break[ends[codes[ends - 1] == ord("。")]] = True
    lines = is_break.cumsum(dtype=np.int32)
    again = np.bincount(lines, is_missed)[lines] > 0
    marked = np.where(again, codes | name_lengths << CODE_POINT_BITS, np.uint32(ord("\n")))
    words = np.concatenate([found[:, ~again[found[0]]], _search_marked(marked, search)[:3]], axis=1)
    return words[:, words[0].argsort(kind="stable")]
