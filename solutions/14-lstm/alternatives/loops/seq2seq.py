"""An encoder-decoder, without and with attention."""

import torch
from lstm import lstm_cell, lstm_sequence


def decoder_step(tokens, state, context, decoder):
    h, c = state
    x = torch.cat([decoder["E"][tokens], context], dim=1)
    h, c = lstm_cell(x, h, c, decoder)
    logits = torch.zeros(len(tokens), len(decoder["b_y"]))
    for b in range(len(tokens)):
        logits[b] = decoder["W_y"] @ h[b] + decoder["b_y"]
    return logits, (h, c)


def teacher_forcing(step, state, targets, start):
    B, T = targets.shape
    tokens = torch.tensor([start] * B)
    all_logits = []
    for t in range(T):
        logits, state = step(tokens, state)
        all_logits.append(logits)
        tokens = targets[:, t]
    return torch.stack(all_logits, dim=1)


def encode_decode(source, targets, start, encoder, decoder):
    _, (h, c) = lstm_sequence(encoder["E"][source], encoder)

    def step(tokens, state):
        return decoder_step(tokens, state, h, decoder)

    return teacher_forcing(step, (h, c), targets, start)


def attention(query, keys, values, mask=None):
    B, S, C = values.shape
    context = torch.zeros(B, C)
    alpha = torch.zeros(B, S)
    for b in range(B):
        scores = torch.zeros(S)
        for s in range(S):
            if mask is None or mask[b, s]:
                scores[s] = torch.dot(query[b], keys[b, s])
            else:
                scores[s] = float("-inf")
        # Multiply by `row`, not by alpha[b]: autograd needs its factors unchanged, and later rows write into alpha.
        row = torch.softmax(scores, dim=0)
        alpha[b] = row
        for s in range(S):
            context[b] += row[s] * values[b, s]
    return context, alpha


def encode_attend_decode(source, targets, start, encoder, decoder):
    hs, final_state = lstm_sequence(encoder["E"][source], encoder)

    def step(tokens, state):
        context, _ = attention(state[0], hs, hs)
        return decoder_step(tokens, state, context, decoder)

    return teacher_forcing(step, final_state, targets, start)
