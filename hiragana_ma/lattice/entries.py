"""The dictionary's entries, packed so that only those which a text uses are ever decoded."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

import numpy as np

from hiragana_ma.lattice.tables import Array
from hiragana_ma.model_file import pack_text, unpack_text
from hiragana_ma.text.characters import is_kana, to_katakana
from hiragana_ma.text.normalize import normalize
from hiragana_ma.tokens import Entry
from hiragana_ma.unidic import Feature, join_pos, without_gloss

_DECODED_ENTRIES = 30_000
_DITTO = "\x01"  # a stem's field is the same as the one before
_ENCODING = "utf-16-le"


Labels = tuple[str, str, Entry]  # the fields of a Token that follow its place


class EntryTable(dict[int, Labels | None]):
    """Gives an entry's labels by its number, or None for an unknown word, whose labels `guess` gives.

    Each entry is stored as a stem, which a word's inflected forms share, and a pattern, which many
    words share. A stem holds the lemma, the base forms and the headword. A pattern holds the tags,
    and for each inflected field how many characters to cut from its base form and what to add.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        super().__init__()
        self._stems = _Records(arrays["stem_text"], arrays["stem_lengths"])
        patterns = _Records(arrays["pattern_text"], arrays["pattern_lengths"])
        self._pattern = lru_cache(_DECODED_ENTRIES)(lambda index: _parse_pattern(patterns[index]))
        self._stem_of = np.cumsum(arrays["entry_stem_steps"], dtype=np.int32).data
        self._pattern_of = arrays["entry_patterns"].data
        self._first_known = int(arrays["first_known_entry"][0])
        self._kanji_readings = {
            ord(item[0]): item[1:] for item in unpack_text(arrays["kanji_readings"]).split()
        }

    def __missing__(self, index: int) -> Labels | None:
        if len(self) >= _DECODED_ENTRIES:
            self.clear()
        labels = self[index] = self._decode(index) if index >= self._first_known else None
        return labels

    def guess(self, surface: str, index: int) -> Labels:
        _, pos, tags, _, _ = self._pattern(self._pattern_of[index])
        orth = lemma = normalize(surface).text
        kana = to_katakana(orth).translate(self._kanji_readings)
        if not is_kana(kana):
            kana = "*"
        elif tags[0] == "名詞" and is_kana(orth):
            lemma = kana  # it is a name or a loanword, and UniDic gives those katakana lexemes
        feature = Feature._make([*tags, kana, lemma, orth, kana, orth, kana, *"*****", *[kana] * 4, *"*****"])
        return pos, lemma, Entry(feature, orth, is_unknown=True)

    def _decode(self, index: int) -> Labels:
        l_form, form_base, kana_base, pron_base, lemma, headword, orth_base = self._stems[
            self._stem_of[index]
        ]
        form_base = l_form if form_base == _DITTO else form_base
        kana_base = form_base if kana_base == _DITTO else kana_base
        pron_base = kana_base if pron_base == _DITTO else pron_base
        lemma = pron_base if lemma == _DITTO else lemma
        headword = lemma if headword == _DITTO else headword
        orth_base = headword if orth_base == _DITTO else orth_base
        (orth, pron, kana, form), pos, tags, middle, last = self._pattern(self._pattern_of[index])
        fields = (
            *tags, l_form, lemma, orth_base[: orth[0]] + orth[1], pron_base[: pron[0]] + pron[1],
            orth_base, pron_base, *middle, kana_base[: kana[0]] + kana[1], kana_base,
            form_base[: form[0]] + form[1], form_base, *last,
        )  # fmt: skip
        return pos, without_gloss(lemma), Entry(tuple.__new__(Feature, fields), headword)


def _parse_pattern(
    fields: list[str],
) -> tuple[list[tuple[int | None, str]], str, list[str], list[str], list[str]]:
    """The edits as (slice end, ending), the part of speech, and the three runs of tags in a Feature."""
    edits = [(ord("0") - ord(edit[0]) or None, edit[1:]) for edit in fields[:4]]
    tags = list(map(sys.intern, fields[4:]))
    return edits, join_pos(tags[:4]), tags[:6], tags[6:11], tags[11:]


def pack_entries(
    entries: Iterable[Entry], first_known: int, kanji_readings: Mapping[str, str]
) -> dict[str, Array]:
    """The arrays of an EntryTable. They are smallest when entries that share a stem come together."""
    stems: dict[str, int] = {}
    patterns: dict[str, int] = {}
    stem_ids, pattern_ids = [], []
    for entry in entries:
        f = entry.feature
        stem = [f.lForm, f.formBase, f.kanaBase, f.pronBase, f.lemma, entry.headword, f.orthBase]
        stem[1:] = [_DITTO if field == before else field for before, field in pairwise(stem)]
        edits = map(_edit, (f.orthBase, f.pronBase, f.kanaBase, f.formBase), (f.orth, f.pron, f.kana, f.form))
        stem_ids.append(stems.setdefault("\t".join(stem), len(stems)))
        pattern_ids.append(
            patterns.setdefault("\t".join([*edits, *f[:6], *f[12:17], *f[21:]]), len(patterns))
        )
    return {
        "entry_stem_steps": np.diff(stem_ids, prepend=0).astype(np.int32),
        "first_known_entry": np.array([first_known]),
        "kanji_readings": pack_text(" ".join(map("".join, sorted(kanji_readings.items())))),
        "entry_patterns": np.array(pattern_ids, np.int32),
        **_pack_records("stem", stems),
        **_pack_records("pattern", patterns),
    }


def _edit(base: str, inflected: str) -> str:
    shared = len(commonprefix([base, inflected]))  # noqa: RUF071 (these are words, not paths)
    return chr(ord("0") + len(base) - shared) + inflected[shared:]


def _pack_records(name: str, records: Iterable[str]) -> dict[str, Array]:
    encoded = [record.encode(_ENCODING) for record in records]
    return {
        f"{name}_text": np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_lengths": np.array([len(record) for record in encoded], np.uint16),
    }


class _Records:
    """Rows of tab-separated fields, kept as bytes."""

    def __init__(self, text: Array, lengths: Array) -> None:
        self._text = text.data
        self._starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]).data

    def __getitem__(self, index: int) -> list[str]:
        return str(self._text[self._starts[index] : self._starts[index + 1]], _ENCODING).split("\t")
