"""Loaded models, and random edits to them."""

import random
from functools import cache

from gpulecture.problems import Place
from gpulecture.storyboard.hardware.files import Setting, load_model
from gpumodel.expressions import evaluate
from gpumodel.printing import printed

GPUS = ("h100-sxm", "h100-pcie", "a100-sxm", "h200-sxm", "b200", "rtx-4090")

MAIN_FIGURES = (
    "gpu.sms",
    "gpu.clock",
    "gpu.tensor_clock",
    "gpu.l2",
    "gpu.memory.bandwidth",
    "gpu.memory.capacity",
    "gpu.memory.stacks",
    "gpu.memory.dies_per_stack",
    "gpu.sm.fp32_lanes",
    "gpu.sm.shared_memory",
    "gpu.latency.memory",
    "gpu.pcie.bandwidth",
    "gpu.nvlink.bandwidth",
)
_COUNTS = ("gpu.sms", "gpu.memory.stacks", "gpu.memory.dies_per_stack")
_ROOM = {
    "gpu.sms": "gpu.die.sms",
    "gpu.memory.stacks": "gpu.memory.sites",
    "gpu.sm.shared_memory": "gpu.sm.l1_and_shared",
}


def load(gpu="h100-sxm", settings=None, project=None):
    """The model and its notices, read afresh."""
    flags = [Setting(name, value, Place("--set")) for name, value in (settings or {}).items()]
    return load_model(gpu, flags, project, Place("--gpu"))


@cache
def _model(gpu, settings):
    return load(gpu, dict(settings))[0]


def model(gpu="h100-sxm", settings=None):
    """A packaged card, as in `model("b200", {"gpu.sms": "100"})`. It is shared between tests."""
    return _model(gpu, tuple((settings or {}).items()))


def scaled(gpu, name, factor):
    """Settings that scale one figure, with the die, sites or array raised where it needs more room."""
    real = model(gpu)
    figure = evaluate(name, real.scope) * factor
    if name in _COUNTS:
        figure = max(1, figure.rounded("round"))
    elif name == "gpu.sm.fp32_lanes":
        figure = (figure / real.gpu.sm.partitions).rounded("round") * real.gpu.sm.partitions
    settings = {name: printed(figure, digits=4)}
    if name in _ROOM and figure > evaluate(_ROOM[name], real.scope):
        settings[_ROOM[name]] = settings[name]
    return settings


def random_edit(seed, gpu="h100-sxm", figures=3):
    """Settings that scale some of the main figures, each by a half to double."""
    chance = random.Random(seed)
    names = [name for name in MAIN_FIGURES if "nvlink" not in name or model(gpu).gpu.has_nvlink]
    settings = {}
    for name in chance.sample(names, min(figures, len(names))):
        settings |= scaled(gpu, name, 2 ** chance.uniform(-1, 1))
    return settings
