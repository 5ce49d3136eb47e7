"""The sum from a memory's wires to its bandwidth."""

from typing import Any

from gpumodel.figure import Figure
from gpumodel.hardware.memory_systems import MemorySystem
from gpumodel.printing import number_and_unit, printed
from gpuscenes.geometry import Box
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Arithmetic

SUM_COLUMN = Box(1370, 360, 470, 500)
_BYTE = Figure.of(1, "B") / Figure.of(1, "bit")


def bandwidth_sum(stage: Stage[Any], system: MemorySystem, box: Box = SUM_COLUMN) -> Arithmetic:
    """Wires × pin rate ÷ 8 × devices. The kind has the labels `wires`, `pin_rate`, `devices` and `bits`."""
    terms = [
        (printed(system.wires), stage.word("wires")),
        (f"× {number_and_unit(system.pin_rate, 'Gbit/s')[0]}", stage.word("pin_rate")),
        (f"÷ {printed(_BYTE)}", stage.word("bits")),
        (f"× {printed(system.devices)}", stage.word("devices", device=system.device, count=system.devices)),
    ]
    return Arithmetic(box, terms, number_and_unit(system.bandwidth), stage.theme.off_chip, stage.theme)
