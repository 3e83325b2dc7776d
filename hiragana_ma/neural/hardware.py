"""Where a network runs, and in what precision."""

from __future__ import annotations

import os

import torch


def best_device() -> torch.device:
    """This process's GPU if there is one. torchrun gives each process on a machine its own."""
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


def training_precision(device: torch.device) -> torch.dtype:
    """Half precision only where the hardware has it, since emulating it is slower than fp32."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        name = torch.cuda.get_device_name(device)
    else:
        name = f"{torch.cpu.get_capabilities().get('cpu_name', 'CPU')}, threads: {torch.get_num_threads()}"
    return f"{name}, {str(training_precision(device)).removeprefix('torch.')}"
