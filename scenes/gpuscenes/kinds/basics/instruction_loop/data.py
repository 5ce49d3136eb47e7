"""The tiny processor's instructions for a whole list, and how long they take at a given clock."""

from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.printing import number_text
from gpumodel.simulators.tiny_processor import PHASES, ProcessorTrace, add_lists
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

LENGTH = 8
HEAT_EXPONENT = 3
"""Power goes as clock × voltage², and voltage rises roughly with the clock: see docs/model.md."""

_TAPE_PASSES = 10
_SECONDS_IN = {"years": 365.25 * 86400, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


def time_in_words(seconds: float) -> tuple[str, str]:
    """A number, and the label of its unit."""
    unit = next((unit for unit, size in _SECONDS_IN.items() if seconds >= 2 * size), "seconds")
    return number_text(seconds / _SECONDS_IN[unit], 2), unit


class InstructionLoopParameters(Parameters):
    pairs: int = Field(10**9, ge=10**8, le=10**11, description="The length of the lists that are timed")
    push: float = Field(2, ge=1.5, le=4, description="How many times the real clock the dial is pushed to")


class InstructionLoopData(SceneData[InstructionLoopParameters]):
    @cached_property
    def values(self) -> ListSum:
        """The two lists and their sums."""
        return list_sum(LENGTH)

    @cached_property
    def trace(self) -> ProcessorTrace:
        """The simulated machine's state after each tick."""
        return add_lists(list_sum(_TAPE_PASSES), range(_TAPE_PASSES))

    @property
    def pass_length(self) -> int:
        """Instructions for one pair, and so its ticks when one instruction finishes on each."""
        return len(self.trace.program) // _TAPE_PASSES

    @property
    def ticks_per_pair(self) -> int:
        """The ticks that one pair takes, counted in the simulation."""
        return len(self.trace.ticks) // _TAPE_PASSES

    @property
    def overlapped_ticks(self) -> int:
        """The ticks that one pair takes when each instruction starts a tick after the last, counted."""
        return self.pass_length + len(PHASES) - 1

    @property
    def slow_years(self) -> float:
        """The years that the whole job takes, counted at one tick a second."""
        return self.parameters.pairs * self.ticks_per_pair / _SECONDS_IN["years"]

    @property
    def real_time(self) -> Figure:
        """The whole job, at the CPU's highest clock."""
        return self.parameters.pairs * self.ticks_per_pair / self._model.cpu.boost_clock

    @property
    def heat(self) -> float:
        """Heat at the pushed clock, as a multiple of that at the real one."""
        return self.parameters.push**HEAT_EXPONENT

    @property
    def tick_heat(self) -> float:
        """One pushed tick's heat, as a multiple of an ordinary one's."""
        return self.heat / self.parameters.push

    @property
    def tapes(self) -> int:
        """The processors at the real clock that make no more heat than the pushed one."""
        return int(self.heat)


KIND = SceneKind(
    "A loop unrolls into a tape of instructions, whose clock speeds up to a real one.",
    InstructionLoopParameters,
    InstructionLoopData,
    steps=(
        Step("loop", "The loop, with a cursor that visits each position of the lists."),
        Step("unroll", "Its body unrolls into a tape."),
        Step("run", "The tape passes the head, and each store lands a sum."),
        Step("slow_clock", "A dial at one tick a second, and the time that a long list would take."),
        Step("speed_up", "The dial turns up to the CPU's clock, and the tape blurs."),
        Step("overlap", "Four instructions slide together until their moves overlap."),
        Step("one_tick", "A tick's heat is drawn as a square, whose side is the voltage."),
        Step("heat", "The clock is pushed further: there are more ticks, and each makes more heat."),
        Step("many_tapes", "As many tapes run side by side as that heat would pay for."),
    ),
    labels={
        "code": "for i in range(n):\n  c[i] = a[i] + b[i]",
        "toy": "the toy machine",
        "log_dial": "the toy machine · log dial",
        "squares": "rule of thumb · area is heat",
        **{unit: unit for unit in _SECONDS_IN},
        "short_fetch": "fetch",
        "short_write_back": "write",
        "as_built": "as built",
        "pushed": "pushed",
        "voltage": "${scene.push}× voltage",
        "ticks_a_pair": "ticks for one pair",
        "heat_sum": "${scene.push} × ${scene.tick_heat}",
        "heat": "the heat",
        "work": "the sums",
        "one_fast": "one tape, pushed",
        "many_slow": "${scene.tapes} tapes, as built",
        "short_decode": "decode",
        "short_execute": "execute",
        "processor": "processor",
        "time_sum": "${scene.pairs} pairs × ${scene.ticks_per_pair} ticks ÷ ${clock}",
        "one_tick": "heat goes as voltage²",
        "pushed_ticks": "${scene.push}× the ticks in the same time",
        "same_heat": "for the same heat · rule of thumb",
    },
    retired_labels=(
        "position",
        "rough",
        "pairs",
        "ticks_each",
        "ticks_per_second",
        "more_ticks",
        "tick_heat",
    ),
    things={
        "code": "The loop",
        "lists": "The lists",
        "dial": "The clock's dial",
    },
)
