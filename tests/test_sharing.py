"""Analyzers in many processes, and kernels on a machine that keeps nothing."""

import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

TEXTS = ["ねこがいる", "", "がっこーえいく"]
# The analyzer's own kernels take too long to compile eight times. benchmarks/first_use.py does that.
PROGRAM = """
import os, signal
from hiragana_ma.jit import kernel

if os.environ.get("DIES_WHILE_SAVING"):
    os.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)

@kernel
def double(number):
    return 2 * number

print(double(21))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_give_the_same_tokens(analyzer, method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(analyzer, TEXTS)) == list(map(analyzer, TEXTS))


def test_a_pickle_is_small_and_loads_its_model_once(analyzer):
    pickled = pickle.dumps(analyzer)
    assert len(pickled) < 500
    assert pickle.loads(pickled) is pickle.loads(pickled)


def test_tokens_outlive_later_calls(analyzer):
    tokens = analyzer("ぽるみんがほんをよんだ")
    before = [(repr(it), it.feature, it.headword) for it in tokens]
    analyzer("".join(map(chr, range(0x4E00, 0x9FA5))) * 2)
    assert [(repr(it), it.feature, it.headword) for it in tokens] == before


@pytest.fixture
def start(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, tmp_path / "program.py"]
    return lambda **more: subprocess.Popen(command, env=inherited | more, stdout=subprocess.PIPE)


def test_first_use_with_nowhere_to_write(start, tmp_path):
    # Files in the place of the folders, since permissions don't stop root.
    (tmp_path / "__pycache__").touch()
    nowhere = str(tmp_path / "__pycache__" / "home")
    assert start(HOME=nowhere, XDG_CACHE_HOME=nowhere).communicate()[0] == b"42\n"


def test_eight_first_uses_after_a_killed_one(start):
    assert start(DIES_WHILE_SAVING="1").communicate()[0] == b""
    assert [process.communicate()[0] for process in [start() for _ in range(8)]] == [b"42\n"] * 8
