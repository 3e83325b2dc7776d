"""Progress on standard error, with a time estimate."""

from __future__ import annotations

import sys
from typing import NoReturn

from tqdm import tqdm

_SECONDS_BETWEEN_LOGGED_LINES = 30
_SMALL = 1_000_000  # characters that are labelled or tagged in a few seconds


def progress_bar(
    name: str, characters: int, done: int = 0, shown: bool = True, quiet_if_small: bool = False
) -> tqdm[NoReturn]:
    """A bar over characters. A log file gets it too, less often, since long runs are watched there."""
    interval = 0.2 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOGGED_LINES
    return tqdm(
        desc=name,
        total=characters,
        initial=done,
        unit=" characters",
        unit_scale=True,
        smoothing=0,
        mininterval=interval,
        maxinterval=2 * interval,
        miniters=1,
        disable=not shown or (quiet_if_small and characters < _SMALL),
    )
