"""Converting and labelling on a real Dask cluster, on loopback."""

import operator
import os
import socket
from functools import partial

import pytest
from distributed import LocalCluster

from hiragana_ma import HiraganaMaError, cluster
from hiragana_ma.cli import main
from hiragana_ma.convert import converter
from hiragana_ma.model_file import ModelFile
from hiragana_ma.parallel import Executor

same = partial(partial, operator.call)


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        yield local.scheduler_address


@pytest.mark.parametrize("keeping", [False, True])
def test_converting_gives_what_it_does_locally(scheduler, data, tmp_path, capsys, monkeypatch, keeping):
    monkeypatch.setattr(converter, "SENTENCES_PER_SHARD", 20)
    command = ["convert", *map(str, data.glob("*--sample.txt")), "--format", "jsonl", "--seed", "1"]
    assert main(command) == 0
    local = capsys.readouterr().out
    assert main([*command, "--scheduler", scheduler, *["--folder", str(tmp_path)] * keeping]) == 0
    assert capsys.readouterr().out == local
    assert len(list(tmp_path.iterdir())) == keeping * -(-local.count("\n") // 20)


def test_a_chain_gets_the_same_shards_and_model(scheduler, train_tagger, teacher, tmp_path):
    stages = f'[stages.B]\ncorpus = "raw"\nteacher = "{teacher}"\nsettings = {{ analyses = 3 }}'
    files = []
    for name, options in (("local", []), ("remote", ["--scheduler", scheduler])):
        run = train_tagger(stages, *options).parent.rename(tmp_path / name)
        weights = ModelFile.load(run / "models" / "B.npz").arrays["projections.weight"].tobytes()
        files.append({it.name: it.read_bytes() for it in run.glob("labelled/*")} | {"weights": weights})
    assert files[0] == files[1]
    assert len(files[0]) == 2


def test_a_workers_error_reaches_the_caller(scheduler):
    with pytest.raises(ValueError, match="seven"):
        list(Executor(scheduler=scheduler).map(same, [partial(int, "seven")]))


def test_a_killed_workers_batch_is_done_again(scheduler, tmp_path):
    marker = tmp_path / "died"
    dying_once = partial(os.system, f"test -e '{marker}' || (touch '{marker}'; kill -9 $PPID)")
    calls = [*[partial(abs, n) for n in range(5)], dying_once, *[partial(abs, n) for n in range(5)]]
    results = list(Executor(scheduler=scheduler).map(same, calls, batch_size=1))
    assert results == [*range(5), 0, *range(5)]
    assert marker.exists()


def test_a_scheduler_that_doesnt_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(HiraganaMaError, match=f"no Dask scheduler answers at {address}"):
            list(Executor(scheduler=address).map(same, [int]))


def test_an_address_without_a_port_is_refused():
    with pytest.raises(HiraganaMaError, match="missing port number"):
        list(Executor(scheduler="tcp://127.0.0.1").map(same, [int]))
