"""Reading a line of code points, and guessing its boundaries from the characters alone."""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel
from hiragana_ma.lattice.kernels.hashing import mix, slot
from hiragana_ma.lattice.tables import (
    ALL_HIRAGANA,
    ALL_KANA,
    CODE_POINT_BITS,
    COST_PER_NAT,
    DIGIT,
    EARLY_KANJI,
    EARLY_KANJI_ONLY,
    EDGE,
    FEW_KANJI,
    HIRAGANA,
    KANA_END,
    KANJI,
    KATAKANA,
    LETTER,
    LINE_BREAK,
    LONG_MARK,
    MANY_KANJI,
    MUST_GO_ON,
    MUST_START,
    NAME_BITS,
    SPACE,
    SYMBOL,
    Array,
    Tables,
)

# A line is its characters without whitespace, with blank padding so that features may look past it.
PADDING = 4
CHARACTER = np.dtype(
    [
        ("offset", "i4"),
        ("id", "u2"),
        ("sound", "u2"),
        ("odds", "i2"),  # of a word starting here, as a log
        ("rules", "u2"),  # a bit for each rule of respelling that its neighbours allow
        ("name_length", "u1"),  # of a name that the text has elsewhere, and that starts here
        ("fixed", "i1"),  # 1 if a word must start here, and -1 if none may
        ("kind", "u1"),
        ("style", "u1"),
        ("after_space", "u1"),
        ("spaces_near", "u1"),
    ],
    align=True,
)
CERTAIN = 30_000  # odds that no search overrules
STYLE_REACH = 24
# The odds at which katakana are read as hiragana: in a whole line, and between the marks of one.
LINE_IN_KATAKANA, CLAUSE_IN_KATAKANA = 2 * COST_PER_NAT, 12 * COST_PER_NAT


@kernel
def read_line(tables: Tables, codes: Array, start: int, buffer: Array) -> tuple[Array, int]:
    """Read from `start` to the next line break. Gives the padded line, and where the next begins."""
    ids, kinds, sounds = tables.character_ids, tables.character_kinds, tables.character_sounds
    end, offset, after_space, has_katakana = PADDING, start, False, False
    while offset < len(codes):
        character_id = ids[min(codes[offset] & (2**CODE_POINT_BITS - 1), len(ids) - 1)]
        kind = kinds[character_id]
        if kind == LINE_BREAK:
            break
        if kind == SPACE:
            after_space = end > PADDING
        else:
            if kind == LONG_MARK:
                before = buffer[end - 1].kind
                kind = before if HIRAGANA <= before <= KATAKANA and not after_space else SYMBOL
            _set_character(buffer[end], offset, character_id, sounds[character_id], kind, after_space)
            buffer[end].name_length = codes[offset] >> CODE_POINT_BITS & (2**NAME_BITS - 1)
            buffer[end].fixed = (codes[offset] & MUST_START > 0) - (codes[offset] & MUST_GO_ON > 0)
            end, after_space, has_katakana = end + 1, False, has_katakana or kind == KATAKANA
        offset += 1
    for i in range(end, end + PADDING):
        _set_character(buffer[i], offset, 0, 0, EDGE, False)
    line = buffer[: end + PADDING]
    if has_katakana:
        _fold_katakana_clauses(tables, line)
    _mark_styles(line)
    _mark_rules(tables, line)
    return line, offset + 1


@inlined
def _set_character(it: Any, offset: int, character_id: int, sound: int, kind: int, after_space: bool) -> None:
    it.offset, it.id, it.sound, it.kind, it.after_space = offset, character_id, sound, kind, after_space
    it.odds = it.style = it.spaces_near = it.rules = it.name_length = it.fixed = 0


@inlined
def sound_or_kind(character: Any) -> int:
    return character.sound if character.sound < KANA_END else character.kind


@inlined
def broad_kind(character: Any) -> int:
    return KANJI if character.kind == EARLY_KANJI else character.kind


@inlined
def _fold_katakana_clauses(tables: Tables, line: Array) -> None:
    """Turn to hiragana each stretch between marks that has none, if it sounds like running text."""
    end = len(line) - PADDING
    first, last, odds, odds_at_last = PADDING, 0, 0, 0
    for i in range(PADDING, end + 1):
        kind = line[i].kind
        if first and kind != HIRAGANA and (kind == KATAKANA or line[i - 1].kind == KATAKANA):
            odds += tables.katakana_odds[sound_or_kind(line[i - 1]), sound_or_kind(line[i])]
        if kind in (SYMBOL, EDGE):
            first, last, odds_at_last = first or i, i, odds
        if kind in (HIRAGANA, EDGE):
            is_whole_line = first == PADDING and last == end
            if odds_at_last > (LINE_IN_KATAKANA if is_whole_line else CLAUSE_IN_KATAKANA):
                for it in line[first:last]:
                    if it.kind == KATAKANA:
                        it.id, it.kind = it.sound, HIRAGANA
            first = last = odds = odds_at_last = 0


@inlined
def _mark_rules(tables: Tables, line: Array) -> None:
    letters, masks = tables.rule_letters, tables.rule_masks
    before, letter = 0, letters[line[PADDING].id]
    for i in range(PADDING, len(line) - PADDING):
        after = letters[line[i + 1].id]
        if line[i].kind != KATAKANA:
            line[i].rules = masks[letter, 0, before] & masks[letter, 1, after]
        before, letter = letter, after


@inlined
def _mark_styles(line: Array) -> None:
    end = len(line) - PADDING
    katakana = early = later = spaces = width = 0
    for i in range(PADDING - STYLE_REACH, end):
        for place, change in ((i + STYLE_REACH, 1), (i - STYLE_REACH - 1, -1)):
            if PADDING <= place < end:
                kind = line[place].kind
                katakana += change * (kind == KATAKANA)
                early += change * (kind == EARLY_KANJI)
                later += change * (kind == KANJI)
                spaces += change * (line[place].after_space and kind != LETTER and kind != DIGIT)
                width += change
        if i < PADDING:
            continue
        if later:
            line[i].style = MANY_KANJI if 6 * (early + later) >= width else FEW_KANJI
        else:
            line[i].style = EARLY_KANJI_ONLY if early else ALL_KANA if katakana else ALL_HIRAGANA
        line[i].spaces_near = spaces > 0


@inlined
def boundary_rows(line: Array, i: int, size: int) -> tuple[Any, Any, Any, Any]:
    """The n-grams that start at i. Each has weights for the boundaries at i to i + 3."""
    a, b, c, d = line[i], line[i + 1], line[i + 2], line[i + 3]
    two = a.sound << 16 | b.sound
    kinds = a.kind << 12 | b.kind << 8 | c.kind << 4 | d.kind
    spaces = a.after_space << 3 | b.after_space << 2 | c.after_space << 1 | d.after_space
    return (
        slot(mix(1, two, b.style >= FEW_KANJI), size),
        slot(mix(2, two, c.sound), size),
        slot(mix(3, two, c.sound << 16 | d.sound), size),
        slot(mix(4, kinds, spaces << 4 | b.style << 1 | b.spaces_near), size),
    )


@inlined
def settled_odds(line: Array, i: int) -> int:
    """CERTAIN at a space or the line's edge, its opposite inside a number or a Latin word, else 0."""
    if line[i].after_space or line[i].kind == EDGE or line[i - 1].kind == EDGE:
        return CERTAIN
    if line[i].fixed:
        return CERTAIN * line[i].fixed
    return -CERTAIN if line[i].kind == line[i - 1].kind and LETTER <= line[i].kind <= DIGIT else 0


@kernel
def guess_boundaries(weights: Array, line: Array) -> None:
    """Set the odds of each boundary from the characters around it alone."""
    at_0 = at_1 = at_2 = 0
    for i in range(1, len(line) - PADDING + 1):
        at_3 = 0
        for row in boundary_rows(line, i, len(weights)):
            at_0 += weights[row, 0]
            at_1 += weights[row, 1]
            at_2 += weights[row, 2]
            at_3 += weights[row, 3]
        if i >= PADDING:
            line[i].odds = settled_odds(line, i) or at_0
        at_0, at_1, at_2 = at_1, at_2, at_3
    for i in range(PADDING, len(line) - PADDING):
        if line[i].name_length:
            allow_boundary(line[i])
            allow_boundary(line[min(i + line[i].name_length, len(line) - PADDING)])


@inlined
def allow_boundary(character: Any) -> None:
    if character.odds != -CERTAIN:
        character.odds = max(character.odds, 0)
