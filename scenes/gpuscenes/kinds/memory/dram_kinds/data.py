"""Three memories to compare."""

from gpuscenes.diagrams.levels import LEVEL_LABELS
from gpuscenes.kind import Parameters, SceneKind, Step
from gpuscenes.kinds.memory.dram_data import BANDWIDTH_LABELS, DramData


class DramKindsData(DramData[Parameters]):
    pass


KIND = SceneKind(
    "DDR, GDDR and HBM beside their processors, with bandwidth as wires × pin rate.",
    Parameters,
    DramKindsData,
    steps=(
        Step("ddr", "DDR modules stand on both sides of a CPU."),
        Step("ddr_wires", "Bits run along one channel's wires."),
        Step("ddr_total", "Every channel runs, and the sum is finished."),
        Step("gddr", "GDDR chips ring a GPU."),
        Step("gddr_wires", "Bits run along one chip's wires."),
        Step("gddr_total", "Every chip runs, and the sum is finished."),
        Step("hbm", "HBM stacks share a package with a GPU."),
        Step("hbm_wires", "Bits run along one stack's wires.", aside=True),
        Step("hbm_total", "Every stack runs, and the sum is finished.", aside=True),
        Step("hbm_count", "In place of the sum, HBM's wires are counted against GDDR's.", aside=True),
        Step("hbm_pace", "HBM's pin rate is set against GDDR's.", aside=True),
        Step("areas", "Each memory becomes a rectangle: wires across, pin rate up."),
        Step("verdict", "The areas get their bandwidths, and all three memories run."),
    ),
    labels={
        **LEVEL_LABELS,
        **BANDWIDTH_LABELS,
        "level_memory": "main memory",
        "areas_note": "rectangles to scale",
        "rule": "wires × rate\n= bandwidth",
        "name": "${name}",
        "cpu": "beside a CPU",
        "graphics_card": "on a graphics card",
        "data_center": "on a data-centre GPU",
        "times": "${ratio | 2 digits}×",
        "more_wires": "the wires",
        "more_speed": "the speed",
        "wires_against": "${scene.hbm.all_wires} against ${scene.gddr.all_wires}",
        "speed_against": "${scene.hbm.pin_rate | Gbit/s, number} against ${scene.gddr.pin_rate | Gbit/s}",
        "against": "compared with ${scene.gddr.name}",
        "all_wires": "${count} wires",
        "rate": "${rate | Gbit/s}",
        "total": "${total}",
    },
)
