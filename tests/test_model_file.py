"""Model files that can't be used say why."""

import json
import random
import zipfile

import numpy as np
import pytest

from hiragana_ma import Analyzer, ModelError
from hiragana_ma.model_file import FORMAT_VERSION, SHIPPED_MODELS, ModelFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.npz"


def test_round_trip(path):
    ModelFile("toy", {"counts": np.arange(5)}, {"about": "ねこ"}).save(path)
    model = ModelFile.load(path, "toy")
    assert (model.arrays["counts"].tolist(), model.card) == ([0, 1, 2, 3, 4], {"about": "ねこ"})


@pytest.mark.parametrize(("model", "limit"), [("default", 25_000_000), ("bilstm-crf", 8_000_000)])
def test_the_shipped_analyzers_are_small(model, limit):
    assert (SHIPPED_MODELS / f"{model}.npz").stat().st_size <= limit


def test_missing_model():
    with pytest.raises(ModelError, match="defualt: no such model file"):
        Analyzer("defualt")


def test_another_kind_of_model():
    with pytest.raises(
        ModelError,
        match="a readings model, where a lattice or adapted or bilstm-crf or unigram model is needed",
    ):
        Analyzer("readings")


def test_a_newer_format_names_both_versions(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.json", json.dumps({"format": 99}))
    with pytest.raises(ModelError, match=f"format 99, but .* format {FORMAT_VERSION}; upgrade"):
        Analyzer(path)


def test_missing_arrays(path):
    ModelFile("lattice", {}).save(path)
    with pytest.raises(ModelError, match="damaged"):
        Analyzer(path)


def test_pickles_are_refused(path):
    header = {"format": FORMAT_VERSION, "kind": "toy", "arrays": ["objects"], "card": {}}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.json", json.dumps(header))
    with zipfile.ZipFile(path, "a") as archive, archive.open("objects.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)
    with pytest.raises(ModelError, match="allow_pickle=False"):
        ModelFile.load(path, "toy")


def test_a_cut_file(path):
    path.write_bytes((SHIPPED_MODELS / "default.npz").read_bytes()[:1_000_000])
    with pytest.raises(ModelError, match="damaged"):
        Analyzer(path)


def test_no_changed_byte_gives_wrong_numbers(path):
    numbers = np.random.default_rng(0).integers(0, 9, 300)
    ModelFile("toy", {"numbers": numbers}).save(path)
    whole, chance, refused = path.read_bytes(), random.Random(0), 0
    for place in range(len(whole)):
        damaged = bytearray(whole)
        damaged[place] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            arrays = ModelFile.load(path, "toy").arrays
        except ModelError:
            refused += 1
        else:
            assert np.array_equal(arrays["numbers"], numbers)
    assert refused > len(whole) / 2
