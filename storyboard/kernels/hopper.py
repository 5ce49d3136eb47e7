"""Attention whose tiles are copied by Hopper's TMA. With a GPU, `python hopper.py` tests it and times it."""

import torch
import triton
import triton.language as tl
from attention import benchmark
from attention_attempts import full_in_numpy
from torch.nn.attention import SDPBackend, sdpa_kernel
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def described(q_desc, k_desc, v_desc, out_desc, n, scale, D: tl.constexpr, BLOCK: tl.constexpr):
    head = tl.program_id(1) * n
    first = head + tl.program_id(0) * BLOCK
    q = q_desc.load([first, 0])
    top = tl.full((BLOCK, 1), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK, 1), tl.float32)
    acc = tl.zeros((BLOCK, D), tl.float32)
    for start in range(head, head + n, BLOCK):
        k = k_desc.load([start, 0])
        v = v_desc.load([start, 0])
        scores = tl.dot(q, k.T) * scale
        new_top = tl.maximum(top, tl.max(scores, 1)[:, None])
        fade = tl.exp(top - new_top)
        powers = tl.exp(scores - new_top)
        total = total * fade + tl.sum(powers, 1)[:, None]
        acc = tl.dot(powers.to(v.dtype), v, acc * fade)
        top = new_top
    out_desc.store([first, 0], (acc / total).to(q.dtype))


def attention(q, k, v, block=128):
    heads, n, d = q.shape
    assert n % block == 0
    out = torch.empty_like(q)
    tiles = [TensorDescriptor.from_tensor(each.view(-1, d), [block, d]) for each in (q, k, v, out)]
    described[n // block, heads](*tiles, n, d**-0.5, d, block, num_warps=8, num_stages=3)
    return out


def in_numpy(q_desc, k_desc, v_desc, scale, n, D):
    return full_in_numpy(*(each.reshape(-1, n, D) for each in (q_desc, k_desc, v_desc)), scale)


def cudnn(q, k, v):
    with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
        return torch.nn.functional.scaled_dot_product_attention(q[None], k[None], v[None])[0]


def in_torch(q_desc, k_desc, v_desc, n, D):
    return cudnn(*(each.view(-1, n, D) for each in (q_desc, k_desc, v_desc)))


if __name__ == "__main__":
    q, k, v = torch.randn(3, 4, 640, 128, device="cuda", dtype=torch.float16)
    torch.testing.assert_close(attention(q, k, v), cudnn(q, k, v), atol=2e-3, rtol=0)
    for function in (attention, cudnn):
        print(f"{function.__name__}: {benchmark(function):.3f} ms")
