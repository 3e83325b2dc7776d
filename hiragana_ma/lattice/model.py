"""A lattice model's arrays, as stored in a model file and as used."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from hiragana_ma.jit import aligned_zeros, announcing_compilation, bind
from hiragana_ma.lattice.entries import EntryTable
from hiragana_ma.lattice.kernels.hashing import fill_pair_table
from hiragana_ma.lattice.kernels.spans import node_of
from hiragana_ma.lattice.kernels.texts import find_words
from hiragana_ma.lattice.names import agree_on_names
from hiragana_ma.lattice.rules import rule_tables
from hiragana_ma.lattice.tables import BUCKET_SIZE, KANA_END, SUBJECT_SIZE, Array, Search, Tables
from hiragana_ma.model_file import ModelFile
from hiragana_ma.text.characters import code_points
from hiragana_ma.text.respelling import spell_out_iterations
from hiragana_ma.tokens import Token

KIND = "lattice"
RESPELLS = "katakana_odds"  # a model has this array if it has learned spellings other than the standard

_PAIRS_PER_BUCKET = 4


class LatticeModel:
    def __init__(self, stored: ModelFile) -> None:
        self.search = Search(*stored.arrays.get("search", np.array(Search()))[:3].tolist())
        self._joined_entries = stored.arrays.get("joined_entries")
        self._respells = RESPELLS in stored.arrays
        with announcing_compilation():
            self.entries = EntryTable(stored.arrays)
            tables, candidate_entries = unpack_tables(stored.arrays), stored.arrays["candidate_entries"]
            stored.arrays.clear()  # frees what was unpacked, before compiling takes its own memory
            self.use(tables, candidate_entries)

    def use(self, tables: Tables, candidate_entries: Array) -> None:
        self.tables, self.candidate_entries = tables, candidate_entries
        self._find_words = bind(find_words, (tables, self.search, candidate_entries), code_points(""))

    def find_words(self, text: str, firsts: Sequence[int] = (0,)) -> Array:
        """Three rows: the words' starts, ends and entries. `firsts` is where each text in `text` starts."""
        if not self._respells:
            return self.join_pieces(self._find_words(code_points(text))[:3])
        text = spell_out_iterations(text)
        words = self._find_words(code_points(text))
        return agree_on_names(text, firsts, words, self._find_words, self.entries.first_known)[:3]

    def codes(self, text: str) -> Array:
        return code_points(spell_out_iterations(text) if self._respells else text)

    def candidates(self, spelling: str) -> range:
        node, length = node_of(self.tables, self.codes(spelling))
        return self.candidates_at(node) if 0 < length == len(spelling) else range(0)

    def candidates_at(self, node: int) -> range:
        return range(*self.tables.trie_nodes[node : node + 2, 1].tolist())

    def token(self, spelling: str, candidate: int) -> Token:
        return self.tokens(spelling, [0], [len(spelling)], [self.candidate_entries.item(candidate)])[0]

    def join_pieces(self, words: Array) -> Array:
        return words if self._joined_entries is None else _join_pieces(words, self._joined_entries)

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        # This loop is a third of all the time spent, so it goes round Token's constructor.
        new, remembered, labels = object.__new__, self.entries.remembered.get, self.entries.labels
        tokens = []
        for start, end, entry in zip(starts, ends, entries):  # noqa: B905
            token = new(Token)
            token.surface = surface = text[start:end]
            token.start = start
            token.end = end
            token.pos, token.lemma, token.entry = remembered(entry) or labels(entry, surface)
            tokens.append(token)
        return tokens


def _join_pieces(words: Array, joined_entries: Array) -> Array:
    """Make one word of each run of pieces. A piece's item of `joined_entries` is the run's entry."""
    starts, ends, entries = words
    joined = joined_entries.take(entries, mode="clip")
    goes_on = 1 + np.flatnonzero((joined[1:] > 0) & (joined[:-1] > 0) & (starts[1:] == ends[:-1]))
    if not len(goes_on):
        return words
    entries[goes_on] = joined[goes_on]
    return np.stack([np.delete(starts, goes_on), *np.delete(words[1:], goes_on - 1, axis=1)])


def pack_tables(tables: Tables) -> dict[str, Array]:
    arrays = tables._asdict()
    for made_apart in ("pair_bonuses", RESPELLS, "pins", "offers", "rule_letters", "rule_masks", "rules"):
        del arrays[made_apart]
    arrays["trie_nodes"] = np.diff(tables.trie_nodes, axis=0, prepend=0).astype(np.uint16)
    return arrays


def optional_tables() -> dict[str, Array]:
    """What stands in for those that a model may lack."""
    return {
        RESPELLS: np.zeros((KANA_END, KANA_END), np.int8),
        "pins": np.zeros(0, np.uint8),
        "offers": np.zeros((0, 2), np.int32),
        "subjects": np.zeros((0, 2, SUBJECT_SIZE), np.int8),
    }


def unpack_tables(arrays: Mapping[str, Array]) -> Tables:
    fields = {**optional_tables(), **arrays, "pair_bonuses": pair_table(arrays)}
    fields |= rule_tables(arrays["character_ids"], RESPELLS in arrays)
    fields["trie_nodes"] = np.cumsum(arrays["trie_nodes"], axis=0, dtype=np.int32)
    # One word is tried after many, and another layout would have the search compiled again.
    fields["transition_costs"] = np.asfortranarray(arrays["transition_costs"])
    return Tables(*[fields[name] for name in Tables._fields])


def pack_pairs(keys: Array, bonuses: Array, word_count: int) -> dict[str, Array]:
    """Pairs as a row for each first word, holding the steps from one second word to the next."""
    firsts, seconds = np.divmod(keys, word_count)
    steps = np.where(np.diff(firsts, prepend=-1) > 0, seconds, np.diff(seconds, prepend=0))
    return {
        "pair_row_lengths": np.bincount(firsts).astype(np.int32),
        "pair_steps": steps.astype(np.int32),
        "pair_values": bonuses,
    }


def pair_table(arrays: Mapping[str, Array]) -> Array:
    bonuses = arrays["pair_values"]
    table = aligned_zeros((len(bonuses) // _PAIRS_PER_BUCKET + 1, BUCKET_SIZE), np.uint32)
    fill_pair_table(table, arrays["pair_row_lengths"], arrays["pair_steps"], bonuses)
    return table
