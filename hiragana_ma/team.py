"""The processes that train together under torchrun. Without it there is one, and torch is not imported."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from hiragana_ma.errors import import_extra

# The others wait while the leader labels text or trains a lattice.
_LONGEST_WAIT = timedelta(days=1)


@dataclass(frozen=True)
class Team:
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Whether this is the one process that writes files and shows progress."""
        return self.rank == 0

    def wait(self) -> None:
        if self.size > 1:
            import_extra("torch.distributed").barrier()

    @contextmanager
    def leader_first(self) -> Iterator[None]:
        """The others run the block after the leader, so they find what it has cached."""
        if not self.leads:
            self.wait()
        yield
        if self.leads:
            self.wait()


@contextmanager
def joining_team() -> Iterator[Team]:
    if not ("TORCHELASTIC_RUN_ID" in os.environ and int(os.environ["WORLD_SIZE"]) > 1):
        yield Team()
        return
    torch = import_extra("torch")
    from hiragana_ma.neural.hardware import best_device

    device = best_device()
    if device.type == "cuda":
        torch.cuda.set_device(device)
    torch.distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=_LONGEST_WAIT)
    try:
        yield Team(torch.distributed.get_rank(), torch.distributed.get_world_size())
    finally:
        torch.distributed.destroy_process_group()
