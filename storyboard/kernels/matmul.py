"""The product of two FP16 matrices. With a GPU, `python matmul.py` tunes it, tests it and times it."""

import torch
import triton
import triton.language as tl


def config(bm, bn, warps, stages):
    sizes = {"BM": bm, "BN": bn, "BK": 64, "GROUP": 8}
    return triton.Config(sizes, warps, stages)


CONFIGS = [
    config(64, 64, warps=4, stages=4),
    config(64, 256, warps=4, stages=4),
    config(128, 128, warps=4, stages=3),
    config(128, 256, warps=8, stages=2),
    config(128, 256, warps=8, stages=4),
]


@triton.autotune(CONFIGS, key=["N", "K"])
@triton.jit
def matmul_kernel(
    a_ptr, b_ptr, c_ptr, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, GROUP: tl.constexpr
):
    pid = tl.program_id(0)
    band = pid // (GROUP * (N // BN))
    down = band * GROUP + pid % GROUP
    across = pid // GROUP % (N // BN)
    rows = down * BM + tl.arange(0, BM)
    cols = across * BN + tl.arange(0, BN)
    ks = tl.arange(0, BK)
    a_tile = a_ptr + rows[:, None] * K + ks[None, :]
    b_tile = b_ptr + ks[:, None] * N + cols[None, :]
    acc = tl.zeros((BM, BN), tl.float32)
    for k in range(0, K, BK):
        a = tl.load(a_tile + k)
        b = tl.load(b_tile + k * N)
        acc += tl.dot(a, b)
    tl.store(c_ptr + rows[:, None] * N + cols[None, :], acc)


def matmul(a, b):
    (m, k), (inner, n) = a.shape, b.shape
    assert k == inner and a.is_contiguous() and b.is_contiguous()
    # With no masks, every band and tile must be whole.
    assert m % 1024 == 0 and n % 256 == 0 and k % 64 == 0
    c = a.new_empty(m, n)

    def grid(chosen):
        return (m // chosen["BM"] * (n // chosen["BN"]),)

    matmul_kernel[grid](a, b, c, n, k)
    return c


def random(*shape):
    return torch.randn(shape, device="cuda", dtype=torch.float16)


def test():
    a, b = random(2048, 192), random(192, 768)
    wanted = (a.double() @ b.double()).half()
    torch.testing.assert_close(matmul(a, b), wanted, atol=1e-3, rtol=2e-3)


def benchmark(function, n):
    a, b = random(n, n), random(n, n)
    return 2 * n**3 / triton.testing.do_bench(lambda: function(a, b)) / 1e9


def expected(a_ptr, b_ptr):
    """For NumPy and PyTorch alike."""
    return a_ptr @ b_ptr


if __name__ == "__main__":
    test()
    for function in (matmul, torch.matmul):
        print(f"{function.__module__}: {benchmark(function, 8192):.0f} TFLOP/s")
    print(matmul_kernel.best_config)
