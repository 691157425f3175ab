"""One encoder-decoder for both parts, which differ only in how they choose the context."""

import torch
from lstm import lstm_cell, lstm_sequence
from torch.nn.functional import embedding, linear, pad


def decoder_step(tokens, state, context, decoder):
    state = lstm_cell(torch.hstack([embedding(tokens, decoder["E"]), context]), state[0], state[1], decoder)
    return linear(state[0], decoder["W_y"], decoder["b_y"]), state


def teacher_forcing(step, state, targets, start):
    columns = []
    for tokens in pad(targets, (1, -1), value=start).t():
        logits, state = step(tokens, state)
        columns.append(logits)
    return torch.einsum("tbv->btv", torch.stack(columns))


def attention(query, keys, values, mask=None):
    scores = torch.einsum("bk,bsk->bs", query, keys)
    alpha = (scores if mask is None else torch.where(mask, scores, -1e9)).softmax(-1)
    return torch.einsum("bs,bsc->bc", alpha, values), alpha


def translate(choose, source, targets, start, encoder, decoder):
    memory, first = lstm_sequence(embedding(source, encoder["E"]), encoder)
    return teacher_forcing(lambda y, s: decoder_step(y, s, choose(s[0], memory), decoder), first, targets, start)


def encode_decode(source, targets, start, encoder, decoder):
    return translate(lambda h, memory: memory[:, -1], source, targets, start, encoder, decoder)


def encode_attend_decode(source, targets, start, encoder, decoder):
    return translate(lambda h, memory: attention(h, memory, memory)[0], source, targets, start, encoder, decoder)
