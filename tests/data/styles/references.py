import numpy as np


def rms(X_ptr, R_ptr, W_ptr, eps):
    s = X_ptr + R_ptr
    r = 1 / np.sqrt((s * s).mean(1) + eps)
    return {"Y_ptr": s * r[:, None] * W_ptr, "S_ptr": s, "RSTD_ptr": r}


def rope(Q, cos, sin, seqlen):
    a, b = np.split(Q, 2, axis=-1)
    p = np.arange(len(Q)) % seqlen
    c, s = cos[p, None], sin[p, None]
    return np.concatenate([a * c - b * s, b * c + a * s], -1)


def cache(key_ptr, key_cache_ptr, scale_cache_ptr, slot_mapping_ptr):
    c, s = key_cache_ptr.copy(), scale_cache_ptr.copy()
    for key, slot in zip(key_ptr, slot_mapping_ptr, strict=True):
        if slot >= 0:
            s.flat[slot] = abs(key).max() / 127
            c.reshape(-1, c.shape[-1])[slot] = np.round(key / s.flat[slot])
    return {"key_cache_ptr": c, "scale_cache_ptr": s}


def chunk(k, v, g, BT):
    h = 0
    for i in range(g.shape[1]):
        t = slice(i * BT, (i + 1) * BT)
        h = h * np.exp(g[:, i, None, None]) + k[:, t].transpose(0, 2, 1) @ v[:, t]
    return h


def argmax(inp, N):
    i = inp.argmax(1)
    return {"out_index": i, "counts": np.bincount(i, minlength=N)}
