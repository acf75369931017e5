"""The urgency screen's two models in PyTorch, for training. `graphs/routing/evidence.py` runs them."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from handrail.graphs.routing.cache import Arrays
from handrail.graphs.routing.evidence import BUCKETS, FEWEST_GRAMS
from handrail.graphs.routing.vocabulary import Sentence
from torch import Tensor, nn
from torch.nn import functional

LABELS = ("routine", "medical", "self_harm")
BATCH = 96
WIDTH, NETWORKS = 128, 3
SPELLING_EPOCHS, MEANING_EPOCHS = 8, 16
SMOOTHING = 0.02
BESIDE = {True: 0.7, False: 0.3}  # What a made-up message counts for, with an emergency and without.


class Example(NamedTuple):
    sentences: list[Sentence]
    tokens: list[Tensor]
    label: int
    weight: float


class Batch(NamedTuple):
    sentences: list[Sentence]
    tokens: list[Tensor]
    signs: Tensor
    messages: Tensor
    """For each message, the places of its sentences. A short one repeats its first."""
    real: Tensor
    labels: Tensor
    weights: Tensor


def batches(examples: Sequence[Example], draw: random.Random) -> Iterator[Batch]:
    """Each example alone, and again beside routine ones, which must neither hide nor make an emergency."""
    order = draw.sample(examples, len(examples))
    for start in range(0, len(order) - BATCH + 1, BATCH):
        chosen = order[start : start + BATCH]
        ends = np.cumsum([len(each.sentences) for each in chosen])
        own = [list(range(end - len(each.sentences), end)) for each, end in zip(chosen, ends, strict=True)]
        routine = [places for each, places in zip(chosen, own, strict=True) if not each.label]
        sizes = [len(places) for places in routine]
        beside = [
            places + [at for other in draw.choices(routine, sizes, k=draw.randint(1, 3)) for at in other]
            for places in own
        ]
        longest = max(map(len, beside))
        sentences = [sentence for each in chosen for sentence in each.sentences]
        yield Batch(
            sentences,
            [states for each in chosen for states in each.tokens],
            torch.tensor(np.array([each.signs for each in sentences])).float(),
            torch.tensor([places + places[:1] * (longest - len(places)) for places in own + beside]),
            torch.tensor([[at < len(places) for at in range(longest)] for places in own + beside]),
            torch.tensor([each.label for each in chosen] * 2),
            torch.tensor(
                [each.weight for each in chosen] + [e.weight * BESIDE[bool(e.label)] for e in chosen]
            ),
        )


def worst(scores: Tensor) -> Tensor:
    """The two scores of each message's riskiest sentence."""
    return scores[torch.arange(len(scores)), scores[..., 0].argmax(1)]


class Spelling(nn.Module):
    def __init__(self, signs: int) -> None:
        super().__init__()
        self.grams, self.signs = nn.Parameter(torch.zeros(BUCKETS, 3)), nn.Parameter(torch.zeros(signs, 3))
        self.pairs, self.base = nn.Parameter(torch.zeros(3, signs, signs)), nn.Parameter(torch.zeros(3))

    def by_signs(self, signs: Tensor) -> Tensor:
        rows = signs / (signs.sum(1, keepdim=True) + 1).sqrt()
        return (rows @ self.pairs * rows).sum(-1).T + rows @ self.signs + self.base

    def forward(self, batch: Batch) -> Tensor:
        counts = torch.tensor([len(each.grams) for each in batch.sentences])
        grams = torch.tensor(np.concatenate([each.grams for each in batch.sentences]).astype(int) % BUCKETS)
        found = self.grams.index_select(0, grams) * functional.dropout(torch.ones(len(grams), 1), 0.4)
        sums = torch.zeros(len(counts), 3).index_add(0, torch.repeat_interleave(counts), found)
        signs = batch.signs * (torch.rand_like(batch.signs) > 0.1)  # The vocabulary misses words too.
        alone = sums[:, :2] / (counts[:, None] + FEWEST_GRAMS).sqrt() + self.by_signs(signs)[:, :2]
        total, count = ((each[batch.messages] * batch.real).sum(1) for each in (sums[:, 2], counts))
        together = total / (count + FEWEST_GRAMS).sqrt() + self.by_signs(signs[batch.messages].amax(1))[:, 2]
        return worst(alone[batch.messages]) + functional.pad(together[:, None], (0, 1))

    def optimizer(self) -> torch.optim.Optimizer:
        rates = [{"params": [self.grams], "lr": 0.05}, {"params": [self.signs, self.pairs, self.base]}]
        return torch.optim.AdamW(rates, lr=0.04, eps=1e-6, weight_decay=0.01, fused=True)


class Meaning(nn.Module):
    def __init__(self, signs: int, dimensions: int) -> None:
        super().__init__()
        self.token, self.attention = nn.Linear(dimensions, WIDTH), nn.Linear(WIDTH, 1)
        self.sentence, self.vocabulary = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(signs, WIDTH)
        self.own, self.context = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.verdict = nn.Linear(WIDTH, 2)

    def forward(self, batch: Batch) -> Tensor:
        counts = torch.tensor([len(each) for each in batch.tokens])
        owners, states = torch.repeat_interleave(counts), torch.cat(batch.tokens).float()
        # One mask for a sentence: its tokens are so alike that they would fill each other's gaps.
        states *= functional.dropout(torch.ones(len(counts), states.shape[1]), 0.35)[owners]
        found = self.token(states).relu()
        shares = self.attention(found).clamp(-20, 20).exp()
        sums = torch.zeros(len(counts), WIDTH + 1).index_add(
            0, owners, torch.cat([found * shares, shares], 1)
        )
        peaks = torch.segment_reduce(found, "max", lengths=counts)
        meanings = functional.dropout(torch.cat([sums[:, :-1] / sums[:, -1:], peaks], 1), 0.2)
        signs = functional.dropout(batch.signs, 0.2)
        alone = (self.sentence(meanings) + self.vocabulary(signs)).relu()
        context = self.context(alone[batch.messages].amax(1, keepdim=True))
        return worst(self.verdict((self.own(alone)[batch.messages] + context).relu()))

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), lr=3e-3, weight_decay=0.1, fused=True)


def trained(model: Spelling | Meaning, examples: Sequence[Example], epochs: int, seed: int) -> Arrays:
    optimizer, draw = model.optimizer(), random.Random(seed)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * (len(examples) // BATCH))
    loss = functional.binary_cross_entropy_with_logits
    for batch in (batch for _ in range(epochs) for batch in batches(examples, draw)):
        scores, urgent = model(batch), (batch.labels > 0).float()
        risk = loss(scores[:, 0], urgent * (1 - 2 * SMOOTHING) + SMOOTHING, batch.weights)
        kind = loss(scores[:, 1], (batch.labels == LABELS.index("self_harm")).float(), urgent)
        optimizer.zero_grad()
        (risk + kind / 2).backward()
        optimizer.step()
        schedule.step()
    return {
        name.removesuffix(".weight").replace(".", "_"): each.numpy()
        for name, each in model.state_dict().items()
    }


def spelling_weights(examples: Sequence[Example]) -> Arrays:
    torch.manual_seed(0)
    return trained(Spelling(len(examples[0].sentences[0].signs)), examples, SPELLING_EPOCHS, 0)


def meaning_weights(examples: Sequence[Example]) -> Arrays:
    torch.manual_seed(0)
    sizes = len(examples[0].sentences[0].signs), examples[0].tokens[0].shape[1]
    networks = [trained(Meaning(*sizes), examples, MEANING_EPOCHS, seed) for seed in range(NETWORKS)]
    return {name: np.stack([each[name] for each in networks]) for name in networks[0]}
