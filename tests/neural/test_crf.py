"""The CRF against pytorch-crf's own algorithms, and against trying every path."""

import itertools

import numpy as np
import pytest
import torch
import torchcrf

from hiragana_ma.neural.crf import ConstrainedCRF
from hiragana_ma.neural.kernels import Links, best_labels

LENGTHS = np.array([4, 1, 3])
MASK = torch.from_numpy(np.arange(4)[:, None] < LENGTHS)


def is_possible(path):
    return path[0] % 2 == 0 and all(b % 2 == 0 or a // 2 == b // 2 for a, b in itertools.pairwise(path))


def random_crf(seed):
    torch.manual_seed(seed)
    crf = ConstrainedCRF(2)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    return crf, (3 * torch.randn(4, 3, 4)).requires_grad_()


def decode(crf, emissions, forced=None):
    links = Links.of(
        *(it.detach().numpy() for it in (crf.start_transitions, crf.transitions, crf.end_transitions))
    )
    scores, forced = emissions.detach().numpy(), np.zeros((4, 3), bool) if forced is None else forced
    return [
        tuple(best_labels(scores[:size, n].copy(), links, forced[:, n].copy()))
        for n, size in enumerate(LENGTHS)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_likelihood_and_gradients_are_pytorch_crfs_without_the_impossible_paths(seed):
    crf, emissions = random_crf(seed)
    reference = torchcrf.CRF(4)
    for parameter, score in zip(
        (reference.start_transitions, reference.transitions, reference.end_transitions),
        crf.scores(),
        strict=True,
    ):
        parameter.data = score.detach().clamp(min=-1e4)
    tags = torch.tensor([[0, 1, 2, 3], [2, 0, 0, 0], [2, 3, 3, 0]]).T
    ours, theirs = crf(emissions, tags, MASK), reference(emissions, tags, MASK)
    torch.testing.assert_close(ours, theirs, rtol=1e-4, atol=1e-4)
    torch.testing.assert_close(
        torch.autograd.grad(ours, [emissions, *crf.parameters()]),
        torch.autograd.grad(theirs, [emissions, *reference.parameters()]),
        rtol=1e-4,
        atol=1e-4,
    )


@pytest.mark.parametrize("seed", range(20))
def test_viterbi_finds_the_best_possible_path(seed):
    crf, emissions = random_crf(seed)
    forced = np.random.default_rng(seed).random((4, 3)) < 0.2
    start, transitions, end = (score.detach().numpy() for score in crf.scores())
    for sentence, found in enumerate(decode(crf, emissions, forced)):
        own = emissions.detach().numpy()[:, sentence]
        scores = {
            path: start[path[0]]
            + transitions[path[:-1], path[1:]].sum()
            + own[range(len(path)), path].sum()
            + end[path[-1]]
            for path in itertools.product(range(4), repeat=LENGTHS[sentence])
            if is_possible(path)
            and not any(label % 2 and forced[time, sentence] for time, label in enumerate(path))
        }
        assert found == max(scores, key=scores.get)


@pytest.mark.parametrize("lure", [1e4, 1e30])
def test_no_score_buys_an_impossible_path(lure):
    crf, emissions = random_crf(0)
    emissions.data[::2, :, 1] = emissions.data[1::2, :, 3] = lure
    crf.transitions.data[1, 3] = crf.start_transitions.data[1] = lure
    assert all(map(is_possible, decode(crf, emissions)))


def test_extreme_scores_leave_the_loss_finite():
    crf, emissions = random_crf(0)
    emissions.data[0, :, 1] = 500
    likelihood = crf(emissions, torch.zeros(4, 3, dtype=torch.long), MASK)
    assert torch.isfinite(likelihood)
    assert torch.isfinite(torch.autograd.grad(likelihood, emissions)[0]).all()
