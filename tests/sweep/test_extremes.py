"""At the edges of the hardware that may be set, every scene kind either plays or refuses with a message."""

from dataclasses import replace

import pytest

from gpulecture.problems import InputError
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.player import rehearsal
from gpuscenes.chapter.registry import kind_packages, scene_kind
from gpuscenes.values import ChapterValues
from support.storyboards import errors_of, write_storyboard

HARDWARE = {
    "huge": """
        gpu.sms=400; gpu.die.sms=400; gpu.gpcs=16; gpu.die.gpcs=16; gpu.die.chips=4; gpu.die.area=800000 mm²;
        gpu.sm.partitions=8; gpu.sm.fp32_lanes=512; gpu.sm.tensor_cores=16; gpu.sm.registers=1048576;
        gpu.sm.banks=64; gpu.sm.max_warps=128; gpu.sm.max_blocks=64; gpu.block.max_threads=2048;
        gpu.l2=45 GB; gpu.sm.l1_and_shared=240 MB; gpu.sm.shared_memory=200 MB;
        gpu.memory.stacks=16; gpu.memory.sites=16; gpu.memory.wires_per_stack=4096;
        gpu.memory.dies_per_stack=16; gpu.memory.pin_rate=5000 Gbit/s; gpu.memory.stack_capacity=15 TB;
        gpu.pcie.lanes=32; gpu.nvlink.links=36; gpu.nvlink.link_bandwidth=24 TB/s; gpu.launch_overhead=1 ms;
        server.gpus=16; server.switches=12; server.cpus=4; server.nics=16; cpu.cores=256;
        cpu.lanes_per_core=128; gpu.latency.memory=10000; gpu.latency.l2=200000; gpu.latency.shared=20000;
        gpu.latency.l1=30000; gpu.latency.fma=32; gpu.tensor_core.bf16=1 MFLOP; gpu.tensor_core.fp16=1 MFLOP
        """,
    "starved": """
        gpu.clock=1900 GHz; gpu.tensor_clock=1800 GHz; gpu.sms=1; cpu.cores=1; gpu.l2=60 KB;
        gpu.memory.stacks=1; gpu.memory.pin_rate=6 Mbit/s; gpu.memory.stack_capacity=17 MB;
        gpu.pcie.lane_rate=33 Mbit/s; gpu.nvlink.link_bandwidth=26 MB/s
        """,
}


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore:Default value")
@pytest.mark.parametrize("extreme", HARDWARE)
@pytest.mark.parametrize("kind", kind_packages())
def test_it_plays_or_refuses(tmp_path, kind, extreme):
    settings = HARDWARE[extreme].replace("\n", " ").split(";")
    path = write_storyboard(tmp_path, scene=kind)
    try:
        spec = load_script(path, settings=settings).chapters[0].spec
    except InputError as refusal:
        assert all("cannot be drawn" in each.message for each in refusal.problems if each.severity == "error")
        return
    values = ChapterValues(scene_kind(kind), spec, None)
    steps = [step.name for step in values.kind.steps if values.exists(step)]
    player = rehearsal(replace(spec, steps=tuple(steps)))
    for beat in range(len(steps)):
        player.run_beat(beat, player.stage.run_at_once)
    assert player.stage.performed == steps


@pytest.mark.parametrize(
    ("kind", "settings", "words"),
    [
        ("cores-vs-lanes", "cpu.cores=1; cpu.lanes_per_core=1", "at least 16 lanes"),
        ("standard-attention", "gpu.sm.l1_and_shared=240 MB; gpu.sm.shared_memory=200 MB", "must outgrow"),
    ],
)
def test_hardware_past_a_drawing_is_refused_before_it_is_drawn(tmp_path, kind, settings, words):
    [(line, message)] = errors_of(write_storyboard(tmp_path, scene=kind), settings=settings.split(";"))
    assert (line, words in message) == (3, True)
