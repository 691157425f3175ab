"""The model keeps its gates as one parameter, and uses PyTorch's own embedding and linear layers."""

import torch
from lstm import fuse, unroll
from torch import nn


class LanguageModel(nn.Module):
    def __init__(self, weights):
        super().__init__()
        self.embed = nn.Embedding.from_pretrained(weights["E"].clone(), freeze=False)
        self.W, self.b = map(nn.Parameter, fuse(weights))
        self.head = nn.Linear(*reversed(weights["W_y"].shape))
        self.head.load_state_dict({"weight": weights["W_y"], "bias": weights["b_y"]})

    def forward(self, tokens):
        return self.head(unroll(self.embed(tokens), self.W, self.b)[0])


@torch.no_grad()
def next_token_distribution(model, prefix, start, temperature=1.0):
    model.eval()
    scaled = model.forward(torch.LongTensor([start, *prefix]).view(1, -1))[0, len(prefix)] / temperature
    return (scaled - scaled.logsumexp(0)).exp()


def sequence_log_probability(next_distribution, tokens):
    total, seen = torch.zeros(()), []
    for token in tokens:
        total += next_distribution(seen).log()[token]
        seen.append(token)
    return total.item()


def sample(next_distribution, prefix, end, draws):
    text = list(prefix)
    for u in draws:
        p = next_distribution(text)
        text.append(min(torch.searchsorted(p.cumsum(0), u, right=True).item(), len(p) - 1))
        if text[-1] == end:
            break
    return text[len(prefix) :]


def next_token_loss(model, tokens, start):
    inputs = tokens.roll(1, dims=1)
    inputs[:, 0] = start
    logits = model(inputs)
    return (logits.logsumexp(2) - logits.gather(2, tokens.unsqueeze(2)).squeeze(2)).mean()


def train(model, batches, start, learning_rate):
    model.train()
    adam = torch.optim.Adam(model.parameters(), learning_rate)

    def update(batch):
        model.zero_grad()
        loss = next_token_loss(model, batch, start)
        loss.backward()
        adam.step()
        return loss.detach()

    return torch.stack([update(batch) for batch in batches]).tolist()
