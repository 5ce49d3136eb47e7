import json

import pytest
from typer.testing import CliRunner

from gpulecture.cli.app import app
from gpumodel.explanation import workings
from gpumodel.expressions import evaluate
from support.hardware import GPUS, model


def calc(*arguments, lines=None):
    return CliRunner().invoke(app, ["calc", *arguments], input=lines)


def test_it_prints_the_value_its_arithmetic_and_its_sources():
    printed = calc("gpu.ridge.bf16").stdout
    assert printed.startswith("gpu.ridge.bf16 = 295.1 FLOP/B\n")
    assert "= 989.4 TFLOP/s ÷ 3.352 TB/s" in printed
    assert "= 1,024 × 5.238 Gbit/s" in printed
    assert "gpu.sms = 132: specified [1]" in printed
    assert "[1] primary: NVIDIA Hopper Architecture In-Depth" in printed
    assert "[2] second-hand: NVIDIA H100" in printed


@pytest.mark.parametrize(
    "formula", ["(1 + 2) × 3", "1 − (2 − 3)", "8 ÷ (2 × 2)", "8 ÷ 2 × 2", "(2 ^ 3) ^ 2", "ceil(7 ÷ 2) + 1"]
)
def test_arithmetic_keeps_the_brackets_that_it_needs(formula):
    typed = formula.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**"}))
    assert workings(evaluate(typed, model().scope))[0].in_values == formula


def test_json_is_in_base_units_with_whole_counts():
    names = ["gpu.sms", "gpu.l2", "gpu.memory.bandwidth", "gpu.has_hbm", "gpu.name", "3 / 2"]
    result = calc(*names, "--json", "--gpu", "a100-sxm", "--set", "gpu.memory.bandwidth=4.1 TB/s")
    answers = json.loads(result.stdout)
    assert [answer["expression"] for answer in answers] == names
    assert [(repr(answer["value"]), answer["unit"]) for answer in answers] == [
        ("108", ""),
        (str(40 * 2**20), "B"),
        ("4100000000000.0", "B/s"),
        ("True", ""),
        ("'A100 SXM'", ""),
        ("1.5", ""),
    ]
    assert "`gpu.memory.pin_rate`" in result.stderr


def test_a_dash_reads_one_expression_a_line():
    lines = "".join(f"gpu.sms * {number}\r\n\n" for number in range(300))
    answers = json.loads(calc("-", "--json", lines=lines).stdout)
    assert [answer["value"] for answer in answers] == [132 * number for number in range(300)]


def test_each_bad_line_is_reported():
    result = calc("-", "--json", lines="gpu.sms\ngpu.smss\n3 GB + 5\nmatmul\n")
    problems = json.loads(result.stdout)["problems"]
    assert (result.exit_code, [problem["line"] for problem in problems]) == (2, [2, 3, 4])
    assert "Did you mean `gpu.sms`?" in problems[0]["message"]
    assert "matmul(m, n, k" in problems[2]["message"]


def test_a_group_lists_its_names_with_value_and_meaning():
    rows = {line.split()[0]: line for line in calc("gpu.memory").stdout.splitlines()}
    assert "80 GiB" in rows["gpu.memory.capacity"]
    assert "What the whole memory holds" in rows["gpu.memory.capacity"]
    assert "paths 8, inside_warps" in calc("gpu.measured.divergence").stdout


@pytest.mark.parametrize("gpu", GPUS)
def test_with_no_expression_it_lists_all_that_the_card_has(gpu):
    assert "\noccupancy(threads" in calc("--gpu", gpu).stdout
    names = {answer["expression"] for answer in json.loads(calc("--gpu", gpu, "--json").stdout)}
    assert {"gpu.peak.bf16", "cpu.cores", "server.gpus", "dram.hbm3.wires"} <= names
    assert ("gpu.nvlink.bandwidth" in names) == (gpu != "rtx-4090")
