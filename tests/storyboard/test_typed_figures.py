import pytest

from gpulecture.storyboard.hardware.settings import read_model
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.typed_figures import FigureIndex
from gpulecture.storyboard.yaml.reader import Reader
from support.storyboards import write_storyboard


@pytest.fixture(scope="module")
def index():
    return FigureIndex(read_model(Reader(), {}, None, "h100-sxm", ()))


@pytest.mark.parametrize(
    ("text", "typed", "name"),
    [
        ("It has 132 SMs.", "132", "gpu.sms"),
        ("There are 132.", "132", "gpu.sms"),
        ("All 16,896 of them", "16,896", "gpu.fp32_lanes"),
        ("about 17,000 lanes", "17,000", "gpu.fp32_lanes"),
        ("It reads 3.35 TB/s.", "3.35 TB/s", "gpu.memory.bandwidth"),
        ("the HBM 3.35TB/s", "3.35TB/s", "gpu.memory.bandwidth"),
        ("3,352 GB/s at most", "3,352 GB/s", "gpu.memory.bandwidth"),
        ("3.4 terabytes a second", "3.4 terabytes a second", "gpu.memory.bandwidth"),
        ("an 80 GB card", "80 GB", "gpu.memory.capacity"),
        ("its 50-megabyte cache", "50-megabyte", "gpu.l2"),
        ("up to 989 teraflops", "989 teraflops", "gpu.peak.bf16"),
        ("The ridge is at 295.", "295", "gpu.ridge.bf16 | number"),
        ("with 5 stacks", "5", "gpu.memory.stacks"),
    ],
)
def test_a_typed_figure_is_found(index, text, typed, name):
    assert list(index.typed_in(text)) == [(typed, name)]


@pytest.mark.parametrize(
    "text",
    [
        "FP32 and BF16 on the H100, with HBM3 and an L2 cache",
        "an RTX 4090, PCIe 5.0 and CUDA 12.4",
        "Step 5 of 8 takes 2 tries, the 3rd is 4x as long.",
        "a 32-bit float takes 4 bytes",
        "a 1,024 by 4,096 matrix in tiles of 128",
        "132% more, 0 left, a 14 GB model of 7 billion weights",
    ],
)
def test_ordinary_numbers_and_names_pass(index, text):
    assert list(index.typed_in(text)) == []


def test_narration_titles_and_labels_are_all_examined(tmp_path, tiny_scene):
    path = write_storyboard(
        tmp_path, "- say: 132 SMs, or ${gpu.sms} SMs.", chapter="labels: {heading: 80 GB}"
    )
    path.write_text(path.read_text().replace("First", "16,896 lanes"))
    problems = load_script(path).problems
    assert [(each.severity, each.place.line) for each in problems] == [
        ("warning", line) for line in (4, 7, 8)
    ]
    assert "Write `${gpu.sms}`" in problems[1].message
