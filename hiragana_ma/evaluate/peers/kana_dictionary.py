"""The dictionary of the paper's baseline: every word over again for MeCab, spelled in hiragana."""

from __future__ import annotations

import csv
import logging
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.errors import HiraganaMaError, import_extra
from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana

log = logging.getLogger(__name__)

# In a process of its own, because MeCab's compiler writes to standard output and exits on an error.
_COMPILE = "import fugashi, sys; fugashi.build_dictionary(sys.argv[1])"
_UTF_8 = ("-f", "utf8", "-t", "utf8")


def kana_dictionary() -> Path:
    """A MeCab user dictionary. It is built at its first use, and kept in the user's cache."""
    dictionary = Dictionary()
    folder: Path = import_extra("platformdirs").user_cache_path("hiragana-ma", ensure_exists=True)
    path = folder / f"kana-{version('unidic-lite')}.dic"
    if not path.exists():
        log.info("building MeCab's kana dictionary, once, as %s", path)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            with Path(scratch, "kana.csv").open("w", encoding="utf-8", newline="") as table:
                csv.writer(table, lineterminator="\n").writerows(_rows(dictionary))
            options = shlex.join(
                ["mecab-dict-index", *_UTF_8, "-d", str(dictionary.folder), "-u", "kana.dic", "kana.csv"]
            )
            done = subprocess.run(
                [sys.executable, "-c", _COMPILE, options], cwd=scratch, capture_output=True, text=True
            )
            if done.returncode:
                raise HiraganaMaError(f"MeCab couldn't build its kana dictionary: {done.stderr.strip()}")
            Path(scratch, "kana.dic").replace(path)
    return path


def _rows(dictionary: Dictionary) -> Iterator[list[object]]:
    """A word with several written forms comes once, at the cost of its cheapest."""
    added = set()
    for left_id, right_id, cost, feature in dictionary.rows():
        spelling = to_hiragana(feature.kana)
        is_respelled = has_kanji(feature.orth) or to_hiragana(feature.orth) != feature.orth
        word = spelling, left_id, feature.lemma
        if is_respelled and is_kana(spelling) and word not in added:
            added.add(word)
            yield [spelling, left_id, right_id, cost, *feature]
