"""Time the analyzer beside fugashi with unidic-lite, on one thread, and measure its memory.

    python benchmarks/speed.py CORPUS

CORPUS is ordinary Japanese in any format that `read_corpus` knows by name. It is timed as it is,
and again in hiragana. Each round has sentences of its own, so nobody is timed on text already seen.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import fugashi
from timing import ROUNDS, Job, race, rounds_of

from hiragana_ma import Analyzer
from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, read_corpus

MOST_SENTENCES = 40_000
SENTENCES_PER_DOCUMENT = 100

# Linux keeps a process's peak across exec, so getrusage would report this script's own.
MEASURED_COMMAND = """
import sys
from hiragana_ma.cli import main
main(["analyze", "--format", "mecab", sys.argv[1]])
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1], file=sys.stderr)
"""


def jobs() -> dict[str, tuple[Job, Job]]:
    """For each way of calling, ours and fugashi's."""
    analyzer, tagger, splitter = Analyzer(), fugashi.Tagger(), fugashi.Tagger("-Owakati")

    def ours(texts: Sequence[str]) -> None:
        for text in texts:
            for token in analyzer(text):
                _ = token.surface, token.pos, token.lemma

    def piped(texts: Sequence[str]) -> None:
        for tokens in analyzer.pipe(texts):
            for token in tokens:
                _ = token.surface, token.pos, token.lemma

    def theirs(texts: Sequence[str]) -> None:
        for text in texts:
            for node in tagger(text):
                feature = node.feature
                _ = node.surface, feature.pos1, feature.lemma

    def on_documents(job: Job) -> Job:
        size = SENTENCES_PER_DOCUMENT
        return lambda texts: job(["".join(texts[i : i + size]) for i in range(0, len(texts), size)])

    return {
        "a call a sentence": (ours, theirs),
        "pipe": (piped, theirs),
        "a call a document": (on_documents(ours), on_documents(theirs)),
        "words only": (
            lambda texts: [analyzer.wakati(text) for text in texts],
            lambda texts: [splitter.parse(text).split() for text in texts],
        ),
    }


def compare(script: str, texts: Sequence[str]) -> None:
    for name in jobs():
        contenders = jobs()[name]  # made anew, so that no job warms another's caches
        print(f"| {script} | {name} | {race(*contenders, rounds_of(texts))} |", flush=True)


def run_command(texts: Sequence[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        path.write_text("\n".join(texts), "utf-8")
        start = time.perf_counter()
        command = [sys.executable, "-c", MEASURED_COMMAND, path]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        seconds = time.perf_counter() - start
    megabytes = int(done.stderr.split()[-1]) * 1024 / 1e6
    return f"{sum(map(len, texts)):,} characters: {seconds:.2f} s, {megabytes:.0f} MB resident at most"


def read_both_scripts(corpus: Path) -> tuple[list[str], list[str]]:
    """Its sentences as they are, and in hiragana."""
    ordinary = [sentence.text for sentence in islice(read_corpus(corpus), MOST_SENTENCES)]
    if len(ordinary) < 10 * ROUNDS:
        raise SystemExit(f"the corpus needs at least {10 * ROUNDS} sentences")
    teacher, hiragana = Teacher(), []
    for text in ordinary:
        with suppress(UnreadableError):
            hiragana.append(rewrite(teacher.annotate(Sentence(text)), "kana").text)
    return ordinary, hiragana


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    ordinary, hiragana = read_both_scripts(parser.parse_args().corpus)
    print("| Text | Called as | Ours, characters/s | fugashi | Ratio (range) |")
    print("| --- | --- | ---: | ---: | ---: |")
    compare("hiragana", hiragana)
    compare("ordinary", ordinary)
    if sys.platform == "linux":
        print("\nThe command, as a whole process:")
        for texts in (hiragana[:1], hiragana + ordinary):
            print(run_command(texts))


if __name__ == "__main__":
    main()
