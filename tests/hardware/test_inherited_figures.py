import pytest

from gpulecture.storyboard.loading import load_script
from support.storyboards import write, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")


def script_on(folder, figures, beats="- say: Hello."):
    write(folder / "hardware/mine.yaml", f"extends: h100-sxm\ngpu: {{name: MI300X, {figures}}}")
    return load_script(write_storyboard(folder, beats), gpu="mine")


def test_one_warning_lists_the_inherited_figures_that_are_spoken(tmp_path):
    beats = """
    - say: It has ${gpu.sms} SMs and ${gpu.memory.bandwidth}.
    - say: It has ${gpu.nvlink.links} links and ${gpu.fp32_lanes} lanes.
    - say: It is a ${gpu.architecture}, the ${gpu.name}, with ${gpu.nvlink.links} links.
    """
    script = script_on(tmp_path, "sms: 132, memory: {bandwidth: 5.3 TB/s}", beats)
    [warning] = script.problems
    assert (warning.severity, warning.place.line) == ("warning", 8)
    listed = [line.split(":")[0].strip() for line in warning.message.splitlines()[1:]]
    assert listed == ["gpu.architecture", "gpu.nvlink.links", "gpu.sm.fp32_lanes"]
    gpu = script.chapters[0].spec.model.gpu
    assert (gpu.nvlink.links.kind, gpu.sms.kind) == ("inherited", "specified")


def test_a_packaged_card_vouches_for_what_it_extends(tmp_path):
    script = load_script(write_storyboard(tmp_path, "- say: ${gpu.sm.fp32_lanes} lanes."), gpu="h200-sxm")
    assert script.problems == ()


@pytest.mark.parametrize(
    ("peak", "clock"),
    [("fp32: 163.4 TFLOP/s", "4.84 GHz"), ("bf16: 1979 TFLOP/s", "3.66 GHz"), ("fp32: 60 TFLOP/s", None)],
)
def test_a_peak_that_implies_an_absurd_clock_warns(tmp_path, peak, clock):
    problems = script_on(tmp_path, f"peak: {{{peak}}}").problems
    assert [(each.place.line, clock in each.message) for each in problems] == ([(2, True)] if clock else [])
