"""Time whole processes of the command, on Linux.

    python benchmarks/command.py CORPUS [--only speed scale start first-use]

CORPUS is ordinary Japanese. Its sentences and their hiragana are repeated to the size that is wanted.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from statistics import median

from speed import read_both_scripts

ANALYZE = [sys.executable, "-m", "hiragana_ma", "analyze", "--format", "mecab"]
FUGASHI = [sys.executable, "-c", "from fugashi.cli import main; main()"]
BARE_NUMBA = "import numba\n\n@numba.njit(cache=True)\ndef same(it):\n    return it\n\nsame(1)\n"
# Linux keeps a process's peak across exec, so getrusage would report this script's own.
WITH_PEAK = """
import sys
from hiragana_ma.cli import main
main(["analyze", "--format", "mecab", sys.argv[1]])
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1], file=sys.stderr)
"""

Texts = dict[str, Sequence[str]]


def timed(command: Sequence[object], text: Path | None = None, **settings: str) -> tuple[float, str]:
    """The seconds that it takes, and what it says on standard error."""
    start = time.perf_counter()
    with (text or Path(os.devnull)).open("rb") as given:
        streams = {"stdin": given, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        done = subprocess.run(list(map(str, command)), env=os.environ | settings, check=True, **streams)
    return time.perf_counter() - start, done.stderr.decode()


def write(folder: Path, lines: Sequence[str], megabytes: float) -> Path:
    with (folder / "text.txt").open("wb") as file:
        for line in cycle(lines):
            file.write(line.encode() + b"\n")
            if file.tell() >= megabytes * 1e6:
                break
    return folder / "text.txt"


def speed(folder: Path, texts: Texts) -> Iterator[str]:
    for script, lines in texts.items():
        text = write(folder, lines, 20)
        one, two = (timed([*ANALYZE, text, "--jobs", jobs])[0] for jobs in (1, 2))
        theirs = timed(FUGASHI, text)[0]
        yield f"20 MB, {script}: {one:.1f} s, and fugashi {theirs:.1f} s: {theirs / one:.2f} times its speed"
        yield f"  with --jobs 2: {two:.1f} s, {one / two:.2f} times one job's"


def scale(folder: Path, texts: Texts) -> Iterator[str]:
    for megabytes in (1, 10, 100):
        text = write(
            folder, [line for pair in zip(*texts.values(), strict=False) for line in pair], megabytes
        )
        seconds, kilobytes = timed([sys.executable, "-c", WITH_PEAK, text])
        yield f"{megabytes} MB: {seconds:.1f} s, {int(kilobytes) * 1024 / 1e6:.0f} MB resident at most"


def start(folder: Path, texts: Texts) -> Iterator[str]:
    text, bare = write(folder, texts["hiragana"], 0), folder / "bare.py"
    bare.write_text(BARE_NUMBA)
    rounds = [(timed(ANALYZE, text)[0], timed([sys.executable, bare])[0]) for _ in range(8)][1:]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield f"One sentence: {ours:.2f} s, and bare Numba {theirs:.2f} s: {ours / theirs:.2f} times as long"


def first_use(folder: Path, texts: Texts) -> Iterator[str]:
    text = write(folder, texts["hiragana"], 0)
    seconds, said = timed(ANALYZE, text, NUMBA_CACHE_DIR=str(folder / "first"))
    yield f"The first run: {seconds:.0f} s, saying {said.strip()!r}"
    options = {"env": os.environ | {"NUMBA_CACHE_DIR": str(folder / "shared")}, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*ANALYZE, text], stdout=subprocess.DEVNULL, **options) as killed:
        time.sleep(seconds / 2)
        killed.kill()
    eight = [subprocess.Popen([*ANALYZE, text], stdout=subprocess.PIPE, **options) for _ in range(8)]
    answers = [process.communicate()[0] for process in eight]
    right = answers.count(subprocess.check_output([*ANALYZE, text]))
    yield f"Of eight first runs at once, after a killed one, {right} are right"


MEASURES: dict[str, Callable[[Path, Texts], Iterator[str]]] = {
    it.__name__.replace("_", "-"): it for it in (speed, scale, start, first_use)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    options = parser.parse_args()
    texts: Texts = dict(zip(("ordinary", "hiragana"), read_both_scripts(options.corpus), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            for line in MEASURES[name](Path(folder), texts):
                print(line, flush=True)


if __name__ == "__main__":
    main()
