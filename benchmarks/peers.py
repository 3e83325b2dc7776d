"""Accuracy, speed, memory and size beside other analyzers, on hiragana and on one thread.

    python benchmarks/peers.py CORPUS GOLD -o docs/peers.png

CORPUS is ordinary Japanese, which is timed in hiragana. GOLD has the words that F1 is counted on.
Each analyzer runs in a process of its own, a call a sentence, and gives each surface, POS and lemma.
"""

from __future__ import annotations

import argparse
import multiprocessing
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import files
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from timing import characters_in, rounds_of

Analyze = Callable[[str], list[tuple[str, object, object]]]

SENTENCES = 8000
OURS = "hiragana-ma"
# The packages that make up each, but for NumPy.
PACKAGES = {
    OURS: ("numba", "llvmlite"),
    "fugashi": ("fugashi", "unidic-lite"),
    "mecab-kana": ("fugashi", "unidic-lite"),
    "Sudachi": ("sudachipy", "sudachidict-core"),
    "Janome": ("janome",),
    "nagisa": ("nagisa", "dynet38"),
}


class Measured(NamedTuple):
    f1: float
    speed: float
    megabytes: float


def load(name: str, kana_dictionary: Path) -> Analyze:
    if name == OURS:
        from hiragana_ma import Analyzer

        analyzer = Analyzer()
        return lambda text: [(it.surface, it.pos, it.lemma) for it in analyzer(text)]
    if name == "Sudachi":
        from sudachipy import Dictionary

        sudachi = Dictionary().tokenizer(mode="A").tokenize
        return lambda text: [
            (it.surface(), it.part_of_speech(), it.normalized_form()) for it in sudachi(text)
        ]
    if name == "Janome":
        from janome.tokenizer import Tokenizer

        janome = Tokenizer().tokenize
        return lambda text: [(it.surface, it.part_of_speech, it.base_form) for it in janome(text)]
    if name == "nagisa":
        from nagisa import tagging

        return lambda text: list(zip((it := tagging(text)).words, it.postags, it.words, strict=True))
    from fugashi import Tagger

    tagger = Tagger(f'-u "{kana_dictionary}"' if name == "mecab-kana" else "")
    return lambda text: [(it.surface, (feature := it.feature).pos1, feature.lemma) for it in tagger(text)]


def spans_of(words: Sequence[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((len(word) for word in words if word.strip()), initial=0)))


def measure(
    name: str, kana_dictionary: Path, texts: Sequence[str], gold: Sequence[Sequence[str]]
) -> Measured:
    analyze, speeds = load(name, kana_dictionary), []
    for work in rounds_of(texts):
        start = time.perf_counter()
        for text in work:
            analyze(text)
        speeds.append(characters_in(work) / (time.perf_counter() - start))
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line)
    pairs = [(spans_of(words), spans_of([it[0] for it in analyze("".join(words))])) for words in gold]
    f1 = 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)
    return Measured(f1, median(speeds[1:]), int(peak.split()[1]) * 1024 / 1e6)


def installed_megabytes(name: str, kana_dictionary: Path) -> float:
    paths = [Path(file.locate()) for package in PACKAGES[name] for file in files(package) or ()]
    paths += [kana_dictionary] * (name == "mecab-kana")
    paths += Path(__file__).parents[1].glob("hiragana_ma/**/*") if name == OURS else ()
    return sum(it.stat().st_size for it in paths if it.is_file() and "__pycache__" not in it.parts) / 1e6


def draw(results: dict[str, Measured], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots(subplot_kw={"xscale": "log", "ylabel": "Word F1 on news in hiragana"})
    axes.set_xlabel("Thousands of characters a second, with POS and lemma")
    for name, it in results.items():
        colour = "#c2410c" if name == OURS else "#475569"
        axes.plot(it.speed / 1000, it.f1, "o", color=colour)
        is_low = name == "fugashi"
        offset = {"xytext": (0, -14 if is_low else 7), "textcoords": "offset points"}
        axes.annotate(name, (it.speed / 1000, it.f1), ha="center", color=colour, **offset)
    ticks = [20, 50, 100, 200, 500, 1000]
    axes.set_xticks(ticks, list(map(str, ticks)))
    axes.minorticks_off()
    axes.margins(0.12, 0.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    # Imported here, so that the measured processes don't hold them.
    from speed import read_both_scripts

    from hiragana_ma.convert import rewrite
    from hiragana_ma.corpus import read_corpus
    from hiragana_ma.evaluate.peers.kana_dictionary import kana_dictionary

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("-o", "--output", type=Path, help="for a chart")
    options = parser.parse_args()
    texts, dictionary = read_both_scripts(options.corpus)[1][:SENTENCES], kana_dictionary()
    gold = [[word.surface for word in rewrite(it, "kana").words] for it in read_corpus(options.gold)]
    os.environ["OMP_NUM_THREADS"] = "1"
    print("| Analyzer | Word F1 | Characters/s | Memory, MB | Installed, MB |")
    print("| --- | ---: | ---: | ---: | ---: |")
    results = {}
    for name in PACKAGES:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            it = results[name] = pool.submit(measure, name, dictionary, texts, gold).result()
        size = installed_megabytes(name, dictionary)
        print(f"| {name} | {it.f1:.1f} | {it.speed:,.0f} | {it.megabytes:.0f} | {size:.0f} |", flush=True)
    if options.output:
        draw(results, options.output)


if __name__ == "__main__":
    main()
