"""Gated cells and an LSTM, one example and one step at a time."""

import torch

LSTM_NAMES = ["W_f", "b_f", "W_i", "b_i", "W_g", "b_g", "W_o", "b_o"]


def gated_cell(x, h, weights):
    new_h = torch.zeros(h.shape)
    for b in range(len(x)):
        z = torch.cat([h[b], x[b]])
        u = torch.sigmoid(weights["W_u"] @ z + weights["b_u"])
        g = torch.tanh(weights["W_g"] @ z + weights["b_g"])
        new_h[b] = (1 - u) * h[b] + u * g
    return new_h


def lstm_cell(x, h, c, weights):
    new_h = torch.zeros(h.shape)
    new_c = torch.zeros(c.shape)
    for b in range(len(x)):
        z = torch.cat([h[b], x[b]])
        f = torch.sigmoid(weights["W_f"] @ z + weights["b_f"])
        i = torch.sigmoid(weights["W_i"] @ z + weights["b_i"])
        g = torch.tanh(weights["W_g"] @ z + weights["b_g"])
        o = torch.sigmoid(weights["W_o"] @ z + weights["b_o"])
        new_c[b] = f * c[b] + i * g
        new_h[b] = o * torch.tanh(new_c[b])
    return new_h, new_c


def lstm_sequence(xs, weights, state=None):
    B, T, _ = xs.shape
    H = len(weights["b_f"])
    if state is None:
        h = torch.zeros(B, H)
        c = torch.zeros(B, H)
    else:
        h, c = state
    hs = torch.zeros(B, T, H)
    for t in range(T):
        h, c = lstm_cell(xs[:, t], h, c, weights)
        hs[:, t] = h
    return hs, (h, c)


def bidirectional_lstm(xs, forward_weights, backward_weights):
    B, T, _ = xs.shape
    forward_hs, (forward_h, _) = lstm_sequence(xs, forward_weights)
    backward_hs, (backward_h, _) = lstm_sequence(torch.flip(xs, [1]), backward_weights)
    H = forward_h.shape[1]
    outputs = torch.zeros(B, T, 2 * H)
    for t in range(T):
        outputs[:, t, :H] = forward_hs[:, t]
        outputs[:, t, H:] = backward_hs[:, T - 1 - t]
    return outputs, torch.cat([forward_h, backward_h], dim=1)


def lstm_cell_forward(x, h, c, weights):
    new_h = torch.zeros(h.shape)
    new_c = torch.zeros(c.shape)
    rows = []
    for b in range(len(x)):
        z = torch.cat([h[b], x[b]])
        f = torch.sigmoid(weights["W_f"] @ z + weights["b_f"])
        i = torch.sigmoid(weights["W_i"] @ z + weights["b_i"])
        g = torch.tanh(weights["W_g"] @ z + weights["b_g"])
        o = torch.sigmoid(weights["W_o"] @ z + weights["b_o"])
        new_c[b] = f * c[b] + i * g
        new_h[b] = o * torch.tanh(new_c[b])
        rows.append((z, f, i, g, o))
    return new_h, new_c, {"x": x, "c": c, "new_c": new_c, "rows": rows, "weights": weights}


def lstm_cell_backward(dh, dc, cache):
    B, H = dh.shape
    weights = cache["weights"]
    grads = {"x": torch.zeros(cache["x"].shape), "h": torch.zeros(B, H), "c": torch.zeros(B, H)}
    for name in LSTM_NAMES:
        grads[name] = torch.zeros(weights[name].shape)
    for b in range(B):
        z, f, i, g, o = cache["rows"][b]
        tanh_c = torch.tanh(cache["new_c"][b])
        # The new c is used twice: by the next step, and by the new h.
        total_dc = dc[b] + dh[b] * o * (1 - tanh_c**2)
        deltas = {
            "f": total_dc * cache["c"][b] * f * (1 - f),
            "i": total_dc * g * i * (1 - i),
            "g": total_dc * i * (1 - g**2),
            "o": dh[b] * tanh_c * o * (1 - o),
        }
        dz = torch.zeros(len(z))
        for gate, delta in deltas.items():
            grads["W_" + gate] += torch.outer(delta, z)
            grads["b_" + gate] += delta
            dz += weights["W_" + gate].T @ delta
        grads["h"][b] = dz[:H]
        grads["x"][b] = dz[H:]
        grads["c"][b] = total_dc * f
    return grads


def lstm_sequence_backward(dhs, caches):
    B, T, H = dhs.shape
    grads = {"xs": torch.zeros(B, T, caches[0]["x"].shape[1])}
    for name in LSTM_NAMES:
        grads[name] = torch.zeros(caches[0]["weights"][name].shape)
    dh = torch.zeros(B, H)
    dc = torch.zeros(B, H)
    for t in reversed(range(T)):
        step = lstm_cell_backward(dhs[:, t] + dh, dc, caches[t])
        grads["xs"][:, t] = step["x"]
        for name in LSTM_NAMES:
            grads[name] += step[name]
        dh = step["h"]
        dc = step["c"]
    grads["h"] = dh
    grads["c"] = dc
    return grads
