"""The two encoders, as they are trained. Each takes and gives (time, sentence, value)."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.learner import both_ways, drop
from hiragana_ma.neural.unigram.inference import REACH, distances
from hiragana_ma.neural.unigram.settings import Settings


class LstmEncoder(nn.Module):
    """Stacked bi-LSTMs, with layer norm after each and no residual connections."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        *inputs, self.width = [settings.embedding] + [2 * settings.hidden] * settings.layers
        self.forwards = nn.ModuleList(nn.LSTM(width, settings.hidden) for width in inputs)
        self.backwards = nn.ModuleList(nn.LSTM(width, settings.hidden) for width in inputs)
        self.norms = nn.ModuleList(nn.LayerNorm(self.width) for _ in inputs)
        self._dropout = settings.dropout

    def forward(self, states: Tensor, lengths: Array) -> Tensor:
        for forward, backward, norm in zip(self.forwards, self.backwards, self.norms, strict=True):
            states = norm(both_ways(forward, backward, states, states, lengths))
            states = drop(states, (1, *states.shape[1:]), self._dropout * self.training)
        return states


class AttentionEncoder(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.width = settings.width
        self.entry = nn.Linear(settings.embedding, self.width)
        self.layers = nn.ModuleList(_AttentionLayer(settings) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(self.width)

    def forward(self, states: Tensor, lengths: Array) -> Tensor:
        device = states.device
        apart = torch.from_numpy(distances(len(states))).to(device)
        is_padding = torch.arange(len(states), device=device) >= torch.from_numpy(lengths).to(device)[:, None]
        shut = torch.where(is_padding, -torch.inf, 0.0)[:, None, None]
        states = self.entry(states.transpose(0, 1))
        for layer in self.layers:
            states = layer(states, apart, shut)
        normed: Tensor = self.norm(states)
        return normed.transpose(0, 1)


class _AttentionLayer(nn.Module):
    """A Transformer's layer. Each head learns a bias for each distance, which is all it knows of order."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._heads, self._dropout = settings.heads, settings.dropout
        width, attended = settings.width, settings.heads * settings.hidden
        self.attention_norm, self.inner_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.ask, self.answer = nn.Linear(width, 3 * attended), nn.Linear(attended, width)
        self.widen, self.narrow = nn.Linear(width, settings.inner), nn.Linear(settings.inner, width)
        # The heads start out looking at the neighbours: -1, 1, -2, 2 and so on.
        head = torch.arange(settings.heads)[:, None]
        offsets = torch.arange(-REACH, REACH + 1) - (head // 2 + 1) * (head % 2 * 2 - 1)
        self.distance_bias = nn.Parameter(-2 * offsets.abs().float().sqrt() - offsets.abs() / 2)

    def forward(self, states: Tensor, apart: Tensor, shut: Tensor) -> Tensor:
        asked = self.ask(self.attention_norm(states)).unflatten(2, (3, self._heads, -1))
        query, key, value = asked.permute(2, 0, 3, 1, 4)
        scores = query @ key.mT * query.shape[-1] ** -0.5 + (self.distance_bias[:, apart] + shut)
        states = states + self._drop(self.answer((scores.softmax(-1) @ value).transpose(1, 2).flatten(2)))
        return states + self._drop(self.narrow(self.widen(self.inner_norm(states)).relu()))

    def _drop(self, values: Tensor) -> Tensor:
        return drop(values, (len(values), 1, values.shape[2]), self._dropout * self.training)
