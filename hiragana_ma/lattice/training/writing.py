"""Labelled text written out in a mix of scripts, so that one model learns to read them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from hiragana_ma.convert import starts_phrase
from hiragana_ma.jit import kernel
from hiragana_ma.lattice.tables import CLASS, LINE_EDGE, Array
from hiragana_ma.lattice.training.inventory import Inventory
from hiragana_ma.lattice.training.labelled import LabelledText, line_numbers
from hiragana_ma.lattice.training.lexicon import Lexicon
from hiragana_ma.lattice.training.scripts import SCRIPTS
from hiragana_ma.lattice.training.standards import Manner
from hiragana_ma.lattice.training.unknown import is_one_run, unknown_kind
from hiragana_ma.lattice.training.vocabulary import Vocabulary
from hiragana_ma.text.characters import code_points

UNREACHABLE = -1  # in place of a candidate, for a word that no path through the lattice has

# Authors don't agree on where phrases start: the chance of a space elsewhere, and at a start.
_SPACE_CHANCES = np.array([0.02, 0.88], np.float32)
_LINES_PER_PAGE = 500


@dataclass(frozen=True)
class Page:
    """Text, and for each of its words and line ends the length, the right candidate and the script."""

    codes: Array
    lengths: Array
    candidates: Array
    scripts: Array


class Writer:
    def __init__(
        self,
        text: LabelledText,
        inventory: Inventory,
        vocabulary: Vocabulary,
        lexicon: Lexicon,
        manners: Sequence[Manner],
        spellings: Sequence[Sequence[str]],
        listed: Sequence[Sequence[str]],
    ) -> None:
        """Each has a row for each script: `spellings` of the text's words, and `listed` of the entries."""
        self._manners = manners
        entries = inventory.entry_of_word
        self._codes = code_points("".join(chain.from_iterable(spellings)))
        self._starts = np.cumsum([0, *map(len, chain.from_iterable(spellings))])
        candidates = np.full((len(spellings), len(entries)), UNREACHABLE, np.int32)
        for script, row in enumerate(listed):
            is_offered = [
                _is_offered(spelling, row[entry], LINE_EDGE < entry < inventory.first_known)
                for spelling, entry in zip(spellings[script], entries.tolist(), strict=True)
            ]
            candidates[script, is_offered] = lexicon.candidate_of[script, entries[is_offered]]
        self._candidates = candidates.ravel()
        self._has_space = np.array([bool(word.space_before) for word in text.words])
        self._classes = vocabulary.words[vocabulary.word_of_form[vocabulary.form_of_entry[entries]], CLASS]
        samples = vocabulary.class_samples
        self._starts_phrase = np.array([[starts_phrase(a, b) for b in samples] for a in samples], np.uint8)

    def pages(
        self, tokens: Array, random: np.random.Generator, scripts: Sequence[str] = SCRIPTS
    ) -> Iterator[Page]:
        """The lines in a random order, each in a random one of the manners that use these scripts."""
        manners = [it for it in self._manners if it.script in scripts and it.other_script in scripts]
        ends = np.flatnonzero(tokens == LINE_EDGE) + 1
        lengths = np.diff(ends, prepend=0)
        order = random.permutation(len(ends))
        for first in range(0, len(order), _LINES_PER_PAGE):
            lines = order[first : first + _LINES_PER_PAGE]
            jumps = np.repeat(ends[lines] - np.cumsum(lengths[lines]), lengths[lines])
            yield self._write(tokens[jumps + np.arange(len(jumps))], manners, random)

    def _write(self, tokens: Array, options: Sequence[Manner], random: np.random.Generator) -> Page:
        shares, usual, other_shares, other, spaced = zip(*options, strict=True)
        lines = line_numbers(tokens)
        manners = random.choice(len(shares), lines[-1] + 1, p=np.divide(shares, sum(shares))).astype(
            np.uint8
        )[lines]
        choices = np.array([[SCRIPTS.index(script) for script in row] for row in (usual, other)], np.uint8)
        is_other = random.random(len(tokens), np.float32) < np.array(other_shares, np.float32)[manners]
        scripts = choices[is_other.view(np.uint8), manners]
        classes = self._classes[tokens]
        space_chances = _SPACE_CHANCES[self._starts_phrase[np.roll(classes, 1), classes]]
        spaces = np.array(spaced)[manners] & (random.random(len(tokens), np.float32) < space_chances)
        spellings = scripts * np.int32(len(self._classes)) + tokens
        lengths = self._starts[spellings + 1] - self._starts[spellings]
        codes = _spell_out(self._codes, self._starts, spellings, lengths, spaces | self._has_space[tokens])
        return Page(codes, lengths, self._candidates[spellings], scripts)


def _is_offered(spelling: str, entry_spelling: str, is_unknown: bool) -> bool:
    """Whether the lattice has the entry's candidate for a word that is spelled so."""
    if is_unknown:
        return is_one_run(spelling) and unknown_kind(spelling) == unknown_kind(entry_spelling)
    return spelling == entry_spelling


@kernel
def _spell_out(letters: Array, starts: Array, spellings: Array, lengths: Array, spaces: Array) -> Array:
    codes = np.empty(lengths.sum() + len(lengths), np.uint32)
    end = 0
    for i, length in enumerate(lengths):
        if length == 0 or spaces[i]:
            codes[end] = ord(" ") if length else ord("\n")
            end += 1
        for letter in range(starts[spellings[i]], starts[spellings[i]] + length):
            codes[end] = letters[letter]
            end += 1
    return codes[:end]
