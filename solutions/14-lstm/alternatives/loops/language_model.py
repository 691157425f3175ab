"""A language model made of `nn.Embedding`, an LSTM and `nn.Linear`, and what one does with it."""

import math

import torch
from lstm import LSTM_NAMES, lstm_sequence
from torch import nn


class LanguageModel(nn.Module):
    def __init__(self, weights):
        super().__init__()
        V, D = weights["E"].shape
        H = weights["W_y"].shape[1]
        self.embedding = nn.Embedding(V, D)
        self.embedding.weight = nn.Parameter(weights["E"].clone())
        self.lstm = nn.ParameterDict()
        for name in LSTM_NAMES:
            self.lstm[name] = nn.Parameter(weights[name].clone())
        self.output = nn.Linear(H, V)
        self.output.weight = nn.Parameter(weights["W_y"].clone())
        self.output.bias = nn.Parameter(weights["b_y"].clone())

    def forward(self, tokens):
        hs, _ = lstm_sequence(self.embedding(tokens), self.lstm)
        return self.output(hs)


def next_token_distribution(model, prefix, start, temperature=1.0):
    logits = model(torch.tensor([[start, *prefix]]))
    return torch.softmax(logits[0, -1] / temperature, dim=0)


def sequence_log_probability(next_distribution, tokens):
    total = 0.0
    for t in range(len(tokens)):
        p = next_distribution(tokens[:t])
        total += math.log(p[tokens[t]])
    return total


def sample(next_distribution, prefix, end, draws):
    new_tokens = []
    for u in draws:
        p = next_distribution(prefix + new_tokens)
        token = len(p) - 1
        total = 0.0
        for k in range(len(p)):
            total += p[k]
            if total > u:
                token = k
                break
        new_tokens.append(token)
        if token == end:
            break
    return new_tokens


def next_token_loss(model, tokens, start):
    B, T = tokens.shape
    inputs = torch.zeros(B, T, dtype=torch.int64)
    inputs[:, 0] = start
    inputs[:, 1:] = tokens[:, :-1]
    logits = model(inputs)
    total = 0
    for b in range(B):
        for t in range(T):
            total = total - torch.log_softmax(logits[b, t], dim=0)[tokens[b, t]]
    return total / (B * T)


def train(model, batches, start, learning_rate):
    optimizer = torch.optim.Adam(model.parameters(), lr=learning_rate)
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        loss = next_token_loss(model, batch, start)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses
