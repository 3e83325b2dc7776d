"""Our parsers give a result or an InputError for anything, and the lattice's kernels stay in bounds."""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma import InputError
from hiragana_ma.adapt.grammar import Grammar
from hiragana_ma.adapt.marked import parse_full, parse_partial
from hiragana_ma.adapt.user_words import parse_user_words
from hiragana_ma.compat import partial
from hiragana_ma.compat.layouts import Formats, Layout
from hiragana_ma.compat.nodes import nodes_of
from hiragana_ma.files import decode_lines
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.learner.known import listed_words
from hiragana_ma.model_file import ModelFile, locate

PIECES = [
    *'ねるい猫ア ,;\t"\\/|-?*%[]<>()0\0\n#',
    *["動詞", "形容詞", "word", "単語", "する", "%m", "%f[", "%F", "%p", ",,,1,", "EOS"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=16).map("".join)


@pytest.fixture(scope="module")
def grammar():
    return Grammar(LatticeModel(ModelFile.load(locate("default"))))


@settings(max_examples=600)
@given(TEXTS)
def test_the_parsers(analyzer, grammar, text):
    lines = text.split("\n")
    for parse in (
        lambda: analyzer.constrained(*parse_full(lines[0])),
        lambda: analyzer.constrained(*parse_partial(lines[0])),
        lambda: analyzer.constrained(*partial.parse_partial(lines)),
        lambda: Layout(Formats(*[text] * 5)).analysis("猫 x", nodes_of("猫 x", analyzer("猫 x"))),
        lambda: [
            form.surface[0] for it in parse_user_words(lines, "") for form in grammar.forms(it, it.reading)
        ],
        lambda: listed_words(lines),
    ):
        with suppress(InputError):
            assert None not in list(parse())


@given(st.binary(max_size=30) | TEXTS.map(lambda it: it.encode("utf-16")[:-1]))
def test_any_bytes_are_lines_or_refused(content):
    with suppress(InputError):
        assert not any("\n" in line for line in decode_lines(io.BytesIO(content), ""))


def test_the_kernels_stay_in_bounds(tmp_path):
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, Path(__file__).with_name("fuzz_kernels.py")], env=environment)
    assert done.returncode == 0
