"""Probabilities as the bytes that the kernels add up."""

from __future__ import annotations

import numpy as np

from hiragana_ma.lattice.tables import COST_PER_NAT, Array


def costs_of(probabilities: Array, step: int = 1) -> Array:
    return quantize(-np.log(np.maximum(probabilities, 1e-30)), step)


def quantize(nats: Array, step: int = 1) -> Array:
    """A coarser step loses precision, and makes the model file smaller."""
    return np.asarray(np.clip(np.rint(nats * (COST_PER_NAT / step)) * step, 0, 255), np.uint8)
