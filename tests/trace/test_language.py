"""What the stock interpreter gets wrong, and what cannot be traced."""

from textwrap import indent

import numpy as np
import pytest
from scipy.special import erf

from gpulecture.trace.refusal import Refusal
from support.traces import answered_once, job

X = np.array([0.5, -1.5, 2, 3, -4, 0.25, 7, 1])
HEAD = """\
import torch, triton, triton.language as tl
from triton.language.extra import libdevice
{top}
@triton.autotune(configs=[triton.Config({{"N": 8}})], key=[])
@triton.heuristics({{"N": lambda arguments: 8}})
@triton.jit
def kernel(x, out, eps, N: tl.constexpr):
    i = tl.arange(0, N)
    v = tl.load(x + i)
"""
FIRST = HEAD.count("\n") + 1
LAUNCH = """\
source: {name}.py
kernel: kernel
grid: [{grid}]
args:
  x: {{shape: [8], values: [0.5, -1.5, 2, 3, -4, 0.25, 7, 1]}}
  out: {{shape: [8], fill: 0}}
  eps: 1.0
  N: 8
{more}
"""
BRANCHY = "@triton.jit\ndef larger(a, b):\n    if a > b:\n        return a\n    return b"
DESCRIPTOR = "tl.make_tensor_descriptor(x, [1, 6], [8, 1], [1, 8]).load([0, 0]).reshape(8)"
# What is stored to `out`, its right value, and what the file holds above the kernel.
VALUES = {
    "bf16": ("v.to(tl.bfloat16) * v.to(tl.bfloat16) + 1", X * X + 1),
    "bf16_rounds": ("(v * 0 + 1.00586).to(tl.bfloat16)", np.full(8, 1 + 2**-7)),
    "fp8_saturates": ("(v * 128).to(tl.float8e4nv).to(tl.float32)", np.clip(X * 128, -448, 448)),
    "both_masks": ("tl.load(x + i, mask=i > 1 and i < 4, other=0)", [0, 0, 2, 3, 0, 0, 0, 0]),
    "or_not": ("tl.where(i < 1 or not (i < 7), v, 0)", [0.5, 0, 0, 0, 0, 0, 0, 1]),
    "libdevice": (
        "libdevice.tanh(v) + libdevice.erf(v) + libdevice.pow(v, 2.0)",
        np.tanh(X) + erf(X) + X * X,
    ),
    "float_argument": ("v + eps.to(tl.float16)", X + 1),
    "builtin_min": ("min(v, 1.0)", np.minimum(X, 1)),
    "block_pointer": (
        "tl.load(tl.make_block_ptr(x, (8,), (1,), (0,), (8,), (0,)).advance((6,)), boundary_check=(0,))",
        [7, 1, 0, 0, 0, 0, 0, 0],
    ),
    "descriptor": (DESCRIPTOR, [*X[:6], 0, 0]),
    "scan": ("tl.cumsum(v, 0, reverse=True)", X[::-1].cumsum()[::-1]),
    "argmax": ("tl.argmax(v, 0) + v.min()", np.full(8, 6 - 4)),
    "sort": ("tl.sort(v)", np.sort(X)),
    "branching_reduction": ("tl.reduce(v, 0, larger)", np.full(8, 7), BRANCHY),
    "three_axes": (
        "tl.dot(v.reshape(2, 2, 2), v.reshape(2, 2, 2)).reshape(8)",
        X.reshape(2, 2, 2) @ X.reshape(2, 2, 2),
    ),
    "atomic_turns": ("tl.atomic_add(x + i * 0, 1.0)", 0.5 + np.arange(8)),
    "atomic_max": ("tl.atomic_max(x + i, -v) * 0 + tl.load(x + i)", abs(X)),
    "asks_for_card": (
        "v * C",
        X * 90,
        "C = tl.constexpr(triton.runtime.driver.active.get_current_target().arch)",
    ),
}
# The kernel's last lines, and what is said of the first of them.
REFUSED = {
    "load_past": (
        "tl.load(x + i + tl.program_id(0))",
        "program 1 at the real size: This loads from `x` out of",
    ),
    "store_before": ("tl.store(out + i - 1, v)", "stores to `out` out of bounds, at offset -1"),
    "assembly": ('tl.inline_asm_elementwise("mov.b32 $0, $1;", "=r,r", [v], tl.float32, True, 1)', "Inline"),
    "waits": ("while tl.atomic_cas(out, 5.0, 6.0) != 5.0: pass", "did not finish within 2 s"),
    "tile_condition": ("if v > 0: pass", "tl.where"),
    "typo": ("tl.store(out + j, v)", "'j' is not defined"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    def jobs(folder):
        def written(name, body, top="", grid=1, more="", **options):
            (folder / f"{name}.py").write_text(HEAD.format(top=top) + indent(body, "    ") + "\n")
            (folder / f"{name}.yaml").write_text(LAUNCH.format(name=name, grid=grid, more=more))
            return job(folder / f"{name}.yaml", **options)

        store, card = "tl.store(out + i, {})".format, "C = torch.cuda.device_count()"
        return {
            **{name: written(name, store(value), *top) for name, (value, _, *top) in VALUES.items()},
            **{name: written(name, body, grid=2) for name, (body, _) in REFUSED.items()},
            "waits": written("waits", REFUSED["waits"][0], seconds=2),
            "magnitudes": written("magnitudes", store("tl.abs(v)")),
            "kept": written("kept", "tl.store(out + i + 2, v)", more="out_of_bounds: keep"),
            "needs_card": written("needs_card", store("v * C"), card),
            "constant": written("constant", store("v * C"), card, more="constants: {C: 2}"),
            "wrong": written("wrong", store("v"), "def twice(x): return 2 * x", more="reference: twice"),
            "greedy": written(
                "greedy", store("C"), "C = len(b'x' * 10**9) and __import__('time').sleep(9)", gigabytes=0.5
            ),
            "uncompilable": written("uncompilable", "for k in range(3): v = v.to(tl.float16)", compiles=True),
        }

    return answered_once(tmp_path_factory, "language", jobs)


@pytest.mark.parametrize("name", VALUES)
def test_values(results, name):
    assert not isinstance(results[name], Refusal), results[name]
    assert results[name].shown.array("out").after.values == pytest.approx(np.ravel(VALUES[name][1]), rel=1e-5)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_has_its_line(results, name):
    assert REFUSED[name][1] in results[name].message
    assert (results[name].file, results[name].line) == (f"{name}.py", FIRST)


@pytest.mark.parametrize(("name", "flops"), [("argmax", 7 + 7 + 1), ("magnitudes", 8)])
def test_a_maximum_with_its_index_and_a_magnitude_are_counted(results, name, flops):
    assert results[name].ledger.flops.to("FLOP") == flops


def test_an_access_out_of_bounds_can_be_kept_for_a_lesson(results):
    assert results["kept"].counts.out_of_bounds == 2
    assert results["kept"].shown.programs[0].accesses[-1].outside.values.tolist() == [False] * 6 + [True] * 2


def test_a_constant_that_needs_a_card_is_given_in_the_launch_file(results):
    assert "`constants:`" in results["needs_card"].message
    assert results["constant"].shown.array("out").after.values.tolist() == list(2 * X)


def test_a_wrong_result_the_memory_limit_and_the_compiler_each_refuse(results):
    assert "differ in 8 of 8 places of `out`" in results["wrong"].message
    assert "more than 0.5 GB" in results["greedy"].message
    assert "does not compile" in results["uncompilable"].message
    assert results["uncompilable"].line == FIRST
