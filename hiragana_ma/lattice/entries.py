"""The dictionary's entries, packed so that only those which a text uses are ever decoded."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os.path import commonprefix

import numpy as np

from hiragana_ma.lattice.tables import Array
from hiragana_ma.tokens import Entry
from hiragana_ma.unidic import Feature

_DITTO = "\x01"
_ENCODING = "utf-16-le"


class EntryTable:
    """Each entry is a stem, which a word's inflected forms share, and a pattern, which many words share.

    A stem holds the lemma, the base forms and the headword. A pattern holds the tags, and for each
    inflected field how many characters to cut from its base form and what to add.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._stems = _Records(arrays["stem_text"], arrays["stem_lengths"])
        self._patterns = _Records(arrays["pattern_text"], arrays["pattern_lengths"])
        self._stem_of = np.cumsum(arrays["entry_stem_steps"], dtype=np.int32).data
        self._pattern_of = arrays["entry_patterns"].data

    def __getitem__(self, index: int) -> Entry:
        stem = self._stems[self._stem_of[index]]
        for i in range(1, len(stem)):
            if stem[i] == _DITTO:
                stem[i] = stem[i - 1]
        l_form, form_base, kana_base, pron_base, lemma, headword, orth_base = stem
        pattern = self._patterns[self._pattern_of[index]]
        orth, pron, kana, form = [
            base[: len(base) - ord(edit[0]) + ord("0")] + edit[1:]
            for base, edit in zip((orth_base, pron_base, kana_base, form_base), pattern, strict=False)
        ]
        feature = Feature(
            *pattern[4:10], l_form, lemma, orth, pron, orth_base, pron_base,
            *pattern[10:15], kana, kana_base, form, form_base, *pattern[15:],
        )  # fmt: skip
        return Entry(feature, headword)


def pack_entries(entries: Iterable[Entry]) -> dict[str, Array]:
    """The arrays of an EntryTable. They are smallest when entries that share a stem come together."""
    stems: dict[str, int] = {}
    patterns: dict[str, int] = {}
    stem_ids, pattern_ids = [], []
    for entry in entries:
        f = entry.feature
        stem = [f.lForm, f.formBase, f.kanaBase, f.pronBase, f.lemma, entry.headword, f.orthBase]
        stem[1:] = [_DITTO if field == before else field for before, field in zip(stem, stem[1:], strict=False)]
        edits = map(_edit, (f.orthBase, f.pronBase, f.kanaBase, f.formBase), (f.orth, f.pron, f.kana, f.form))
        stem_ids.append(stems.setdefault("\t".join(stem), len(stems)))
        pattern_ids.append(patterns.setdefault("\t".join([*edits, *f[:6], *f[12:17], *f[21:]]), len(patterns)))
    return {
        "entry_stem_steps": np.diff(stem_ids, prepend=0).astype(np.int32),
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
