"""A chain that is interrupted, killed, or run as several processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from hiragana_ma import Analyzer
from hiragana_ma.cli import main
from hiragana_ma.model_file import ModelFile

TRAIN = ["-m", "hiragana_ma", "train", "chain.toml", "--jobs", "1"]
STAGES = """
[stages.A]
corpus = "wiki"
settings = { batch_characters = 100 }
[stages.B]
parent = "A"
corpus = "qa"
settings = { epochs = 15 }
"""


def stop_after_a_checkpoint(checkpoint, how):
    before = checkpoint.exists() and checkpoint.stat().st_mtime_ns
    with subprocess.Popen([sys.executable, *TRAIN], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and (checkpoint.exists() and checkpoint.stat().st_mtime_ns) == before:
            time.sleep(0.005)
        process.send_signal(how)
        return process.communicate()[1], process.returncode


def test_the_same_command_resumes_after_a_kill_and_after_ctrl_c(config):
    config(STAGES, top="checkpoint_seconds = 0")
    checkpoint = Path("runs/chain/models/B.checkpoint")
    assert stop_after_a_checkpoint(checkpoint, signal.SIGKILL)[1] == -signal.SIGKILL
    log, status = stop_after_a_checkpoint(checkpoint, signal.SIGINT)
    assert status == 130
    assert "A (1 of 2): reused" in log
    assert "B: resuming" in log
    assert "Traceback" not in log

    config(STAGES)
    for folder in ("runs/chain", "unbroken"):
        assert main([*TRAIN[2:], "--folder", folder]) == 0
    assert sorted(path.name for path in checkpoint.parent.iterdir()) == ["A.npz", "B.npz"]
    np.testing.assert_equal(
        *(ModelFile.load(f"{it}/models/B.npz").arrays for it in ("runs/chain", "unbroken"))
    )


def test_two_processes_under_torchrun(config):
    config(STAGES + '[stages.P]\ncorpus = "qa"\nsettings = { longest_ngram = 1, optimizer = "sgd" }\n')
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        "2",
        "--local-addr",
        "127.0.0.1",
    ]
    launcher += ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    done = subprocess.run(
        [*launcher, *TRAIN], capture_output=True, text=True, env=os.environ | loopback, timeout=200
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("B (3 of 3): training") == 1
    first, second = Analyzer("runs/chain/models/B.npz").card["stages"]
    assert (first["processes"], second["processes"]) == (2, 2)
    assert second["curve"][-1]["characters"] == 15 * second["characters"]
    assert second["curve"][-1]["loss"] < second["curve"][0]["loss"] / 2
