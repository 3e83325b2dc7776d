import gc
from pathlib import Path

import pytest
from hypothesis import settings

from hiragana_ma import Analyzer
from hiragana_ma.cli import main

ROOT = Path(__file__).parents[1]

gc.set_threshold(100_000)  # as the command does, since compiling makes many objects
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files start first. The wheel's keeps one process busy while the other compiles for both."""
    first = ["test_wheel.py", "test_fuzz.py", "test_recipes.py", "test_silver.py"]
    items.sort(key=lambda it: first.index(it.path.name) if it.path.name in first else len(first))


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def miniature(tmp_path_factory):
    """The folder that `make chain` leaves."""
    folder = tmp_path_factory.mktemp("miniature")
    config, data = ROOT / "experiments" / "miniature.toml", ROOT / "corpora" / "sample"
    assert main(["train", str(config), "--data", str(data), "--folder", str(folder), "--jobs", "1"]) == 0
    return folder


@pytest.fixture
def run(tmp_path, capsys, monkeypatch, analyzer):
    """Run a command in a folder that has the files, and give what it prints."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(list(arguments)) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run
