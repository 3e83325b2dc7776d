"""A CRF over B-/I- labels, in which I-x can follow only B-x or I-x."""

from __future__ import annotations

from typing import Any

import torch
import torchcrf
from torch import Tensor

# Labels this far below a character's best count as this far, so that no sum underflows to zero.
_LOWEST_SCORE = -60.0


class ConstrainedCRF(torchcrf.CRF):  # type: ignore[misc]
    """pytorch-crf's layer, less the impossible paths. Label 2t begins a word of tag t; 2t + 1 goes on.

    Its likelihood takes one matrix product a step, where pytorch-crf's takes a log-sum-exp over all
    pairs of labels and keeps each for the backward pass.
    """

    def __init__(self, tag_count: int) -> None:
        super().__init__(2 * tag_count)
        label = torch.arange(2 * tag_count)
        begins, same_tag = label % 2 == 0, label[:, None] // 2 == label // 2
        self.register_buffer("may_start", begins, persistent=False)
        self.register_buffer("may_follow", begins | same_tag, persistent=False)

    def scores(self) -> tuple[Tensor, Tensor, Tensor]:
        """Of first labels, of (label, next label) and of last labels. The impossible score -inf."""
        return (
            self.start_transitions.masked_fill(~self.may_start, -torch.inf),
            self.transitions.masked_fill(~self.may_follow, -torch.inf),
            self.end_transitions,
        )

    def forward(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """The summed log likelihood. `emissions` is (time, sentence, label); padding comes last."""
        start, transitions, end = self.scores()
        last = (mask.sum(0) - 1, torch.arange(mask.shape[1], device=mask.device))
        steps = self.transitions.flatten().gather(0, (tags[:-1] * self.num_tags + tags[1:]).flatten())
        path: Tensor = (
            (emissions.gather(2, tags[..., None])[..., 0] * mask).sum()
            + (steps * mask[1:].flatten()).sum()
            + start[tags[0]].sum()
            + end[tags[last]].sum()
        )
        every_path: Tensor = _LogPartition.apply(emissions, start, transitions, end, mask, last)  # type: ignore[no-untyped-call]
        return path - every_path


class _LogPartition(torch.autograd.Function):
    """The scaled forward algorithm. Its gradient is the expected counts, from the backward algorithm."""

    @staticmethod
    def forward(
        context: Any,
        emissions: Tensor,
        start: Tensor,
        transitions: Tensor,
        end: Tensor,
        mask: Tensor,
        last: tuple[Tensor, Tensor],
    ) -> Tensor:
        best = emissions.amax(2, keepdim=True)
        factors, links = (emissions - best).clamp_(min=_LOWEST_SCORE).exp_(), transitions.exp()
        forwards, scales = factors.clone(), torch.empty_like(best)
        arriving = start.exp()
        for forward, scale in zip(forwards.unbind(), scales.unbind(), strict=True):
            torch.sum(forward.mul_(arriving), 1, keepdim=True, out=scale)
            arriving = forward.div_(scale) @ links
        totals = forwards[last] @ end.exp()
        context.saved = factors.div_(scales), links, forwards, end.exp() / totals[:, None], last
        return ((scales.log() + best)[..., 0] * mask).sum() + totals.log().sum()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        factors, links, forwards, endings, last = context.saved
        backwards = torch.zeros_like(forwards)  # the padding stays zero
        backwards[last] = endings * gradients[0]
        steps, factor_steps, reversed_links = backwards.unbind(), factors.unbind(), links.T.contiguous()
        for time in range(len(steps) - 1, 0, -1):
            steps[time - 1].addmm_(factor_steps[time] * steps[time], reversed_links)
        pairs = forwards[:-1].flatten(0, 1).T @ (factors[1:] * backwards[1:]).flatten(0, 1)
        marginals = backwards.mul_(forwards)
        return marginals, marginals[0].sum(0), pairs * links, marginals[last].sum(0), None, None
