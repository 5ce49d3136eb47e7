"""No scene code, whether data, drawing or a shared part, holds one of the H100's figures."""

import ast
import re
from pathlib import Path

import pytest

import gpuscenes

TELLTALE_FIGURES = {132, 144, 228, 227, 295, 989, 1830, 1980, 3352, 5120, 16896, 270336, 66.9, 989.4, 3.35}


def figures_in(source):
    """In numbers and in text. What is handed straight to `Box` is pixels."""
    nodes = list(ast.walk(ast.parse(source)))
    boxes = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "Box"]
    pixels = {argument for box in boxes for argument in box.args}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in pixels]
    words = " ".join(value for value in constants if isinstance(value, str))
    written = {float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", words)}
    return TELLTALE_FIGURES & {*written, *constants}


def test_its_code_holds_no_hardware_figure():
    found = {
        path: figures_in(path.read_text("utf-8")) for path in Path(gpuscenes.__file__).parent.rglob("*.py")
    }
    assert {str(path): figures for path, figures in found.items() if figures} == {}


@pytest.mark.parametrize(
    ("source", "figures"),
    [("range(132)", {132}), ("'16,896 lanes'", {16896}), ("Box(132, 0, 9, 9).packed(144)", {144})],
)
def test_a_typed_figure_is_noticed(source, figures):
    assert figures_in(source) == figures
