"""One position of the two lists, added by the tiny processor."""

from functools import cached_property

from pydantic import Field

from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.simulators.tiny_processor import ProcessorTrace, add_lists
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_LENGTH, _SHARERS = 4, 8


class ProcessorParameters(Parameters):
    position: int = Field(0, ge=0, lt=_LENGTH, description="The position in the lists that is added")


class ProcessorData(SceneData[ProcessorParameters]):
    @cached_property
    def values(self) -> ListSum:
        """The two lists and their sums."""
        return list_sum(_LENGTH)

    @cached_property
    def trace(self) -> ProcessorTrace:
        """The simulated machine's state after each tick."""
        return add_lists(self.values, [self.parameters.position])

    @property
    def first_address(self) -> int:
        """The address that the first instruction loads from."""
        return self.trace.program[0].operand

    @property
    def first(self) -> int:
        """The example's number from list a."""
        return self.values.a[self.parameters.position]

    @property
    def second(self) -> int:
        """The example's number from list b."""
        return self.values.b[self.parameters.position]

    @property
    def answer(self) -> int:
        """What the machine's last instruction stored."""
        return self.trace.ticks[-1].value or 0

    @property
    def sharers(self) -> int:
        """The adders that are drawn sharing one control, counted."""
        return _SHARERS

    @cached_property
    def shared_values(self) -> ListSum:
        """The lists, with a position for each of those adders."""
        return list_sum(_SHARERS)

    @property
    def ticks(self) -> int:
        """Ticks that the simulated processor takes to run the program."""
        return len(self.trace.ticks)

    @property
    def arithmetic_ticks(self) -> int:
        """The ticks in which the adder works, counted in the simulation."""
        return sum(tick.does_arithmetic for tick in self.trace.ticks)


KIND = SceneKind(
    "A simulated machine fetches, decodes, executes and writes back load, load, add and store.",
    ProcessorParameters,
    ProcessorData,
    steps=(
        Step("memory", "Numbered boxes fill with the lists, beside an empty processor."),
        Step("program", "Four instructions join them, as words and as bits."),
        Step("registers", "The adder and its registers are wired up."),
        Step("control", "Control arrives, with its counter and the clock."),
        Step("fetch", "The first instruction's bits travel to control."),
        Step("decode", "Each field of the bits selects a part of the machine."),
        Step("execute", "The first number leaves memory."),
        Step("write_back", "It lands in a register, and the counter moves on."),
        Step("second_load", "The second load takes its four ticks."),
        Step("addition", "The add takes its four ticks."),
        Step("store", "The store takes its four ticks."),
        Step("tally", "The one tick that did arithmetic stands out."),
        Step("shared", "A row of adders shares one reading of the orders.", aside=True),
        Step("unfinished", "The sums that are still missing are marked.", aside=True),
    ),
    labels={
        "toy": "a toy machine, simulated",
        "memory": "memory",
        "processor": "processor",
        "registers": "registers",
        "adder": "adder",
        "control": "control",
        "counter": "next box",
        "operation": "operation",
        "register": "register",
        "operand": "box",
        "inputs": "inputs",
        "fetch": "fetch",
        "decode": "decode",
        "execute": "execute",
        "write_back": "write back",
        "ticks": "ticks",
        "sum": "= ${scene.first} + ${scene.second}",
        "reading": "reading orders",
        "moving": "moving numbers",
        "sharers": "sums for one reading",
        "useful": "ticks did arithmetic",
    },
    retired_labels=("tick",),
    things={
        "lists": "The lists in memory",
        "program": "The instructions in memory",
        "control": "Control, with its counter",
        "registers": "The registers",
        "adder": "The adder",
    },
)
