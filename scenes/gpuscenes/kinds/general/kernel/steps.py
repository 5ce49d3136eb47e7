"""What a beat can show of a kernel, and the arguments of the steps that suit any kernel."""

from typing import Annotated, Literal

from pydantic import Field

from gpuscenes.kind import Parameters, Step
from gpuscenes.kinds.general.kernel import choices


class OfLaunch(Parameters):
    versus: bool = Field(False, description="Show the chapter's second launch")


class OfRace(OfLaunch):
    measured: bool = Field(True, description="Whether measured times join the prediction")
    verdict: bool = Field(False, description="Keep to the least time and the measured one, and divide them")


class OfSpread(Parameters):
    both: bool = Field(False, description="Race the chapter's two launches, on a chip each")


class OfArray(OfLaunch):
    array: str = Field("", description="The array, by the kernel's name for it; by default, the first")


class OfProgram(OfLaunch):
    program: tuple[int, ...] = Field((), max_length=3, description="The program's id, from 0, on each axis")


class OfCode(OfProgram):
    line: str = Field("", description="A line to light: its name, a piece of its text, or `def`")
    to: str = Field("", description="The last line to light, for a run of them")
    term: str = Field("", max_length=20, description="A new term, to write beside the picture")


class OfLine(OfProgram):
    line: str = Field("", description="The line, by its name or a piece of its text")
    turn: Annotated[int, Field(ge=1)] | Literal["last"] = Field(1, description="The loop's turn, from 1")


class OfWork(OfLine):
    to: str = Field("", description="The last line to run, for several in turn")
    cell: int | None = Field(None, ge=0, description="The place, from 0, whose arithmetic is written out")
    term: str = Field("", max_length=20, description="A new term, to write beside what the line makes")


class OfFigure(Parameters):
    figure: Literal[
        "time_floor", "time", "requested_bytes", "memory_bytes", "flops", "programs", "registers",
        "shared_bytes", "programs_per_sm", "tiles_distinct", "counted_reads", "dot_flops",
    ] = Field("time_floor", description="What to compare")  # fmt: skip
    ratio: bool = Field(True, description="Whether the larger is divided by the smaller, in large figures")


NEEDS = {"turns": "has_loop", "stages": "has_loop", "roofline": "has_roofline", "sm": "is_compiled"}
NEEDS |= dict.fromkeys(
    ("fetches", "repeats", "strips", "hops", "rectangle", "dot", "edge", "order", "candidates"), "is_product"
)
NEEDS |= dict.fromkeys(("mismatch", "scores", "square"), "is_attention")
NEEDS |= {"rounding": "loses_sums", "weights": "has_weights"}


def _step(name: str, description: str, takes: type[Parameters] = OfLaunch, needs: str = "") -> Step:
    needs = NEEDS.get(name, needs)
    return Step(name, description, only_when=needs and f"scene.{needs}", takes=takes)


STEPS = (
    _step("code", "The listing, or its lit lines, beside the cells that it drives.", OfCode),
    _step("arrays", "The arrays arrive in main memory, with their real shapes."),
    _step("addresses", "An array lies end to end in memory, with its offsets and its stride.", OfArray),
    _step("grid", "The programs are dealt over the arrays."),
    _step("program", "One program is picked out, with all that it reads and writes.", OfProgram),
    _step("line", "One line runs: tiles are loaded, worked on and stored, and masked places struck.", OfWork),
    _step("shares", "The values that a line makes are laid end to end, and added up.", OfLine, "has_shares"),
    _step("loop", "A loop runs from one turn to its end, faster and faster.", OfLine, "has_loop"),
    _step("all_programs", "All the programs run at once, and the result fills in."),
    _step("sharing", "The programs in flight bring their tiles into L2, where the uses are counted."),
    _step("turns", "Every program's loop is laid out as a row, with the turns that it skips struck."),
    _step("launch", "The real launch's programs pass through the chip."),
    _step("spread", "The SMs that have a program eat through the job, and the rest stand idle.", OfSpread),
    _step("traffic", "Each line's bytes are counted, beside the least that main memory must move."),
    _step("arithmetic", "Each line's FLOP are counted."),
    _step("race", "Memory races arithmetic on one clock, with any measured times.", OfRace),
    _step("roofline", "The kernel rises to its roof, and sinks to any measured speed."),
    _step("sm", "Programs move into one SM until something runs out.", choices.Captioned),
    _step("compare", "One figure of the two launches, on one scale.", OfFigure, "has_versus"),
    _step("stages", "A loop's tiles pass through as many buffers as it has stages (schematic)."),
    _step(
        "ladder",
        "The rivals' measured speeds climb towards the card's peak.",
        choices.OfRivals,
        "all_timed",
    ),
    _step("contest", "The rivals work through their programs on one clock.", choices.OfRivals, "all_timed"),
    _step(
        "gaps",
        "Each rival's time is split into its least time and the rest.",
        choices.OfRivals,
        "has_roofline",
    ),
    _step("fetch", "A tile is loaded by its corner, or address by address.", choices.OfFetch),
    _step("fetches", "A product's programs fetch the same strips again and again.", choices.Captioned),
    _step("repeats", "The real product's bytes pile up, in whole matrices.", choices.OfRepeats),
    _step("strips", "One program takes its rows and columns, for its tile of the answer.", choices.OfShare),
    _step("hops", "A matrix lies in one line, and a program's load hops along it.", choices.OfOperand),
    _step("rectangle", "A column and a row are stretched into a table of addresses.", choices.OfTable),
    _step("dot", "One turn of a product: two tiles are loaded, and join the totals.", choices.OfDot),
    _step(
        "edge",
        "The same product with an inner side one longer, so that a turn hangs over.",
        choices.OfEdge,
    ),
    _step("rounding", "A total in FP16 sticks, on a number line.", choices.OfRounding),
    _step("order", "The programs take the answer's tiles in order, and a line sorts them.", choices.OfShare),
    _step("candidates", "The rivals' tiles stand side by side, to scale.", choices.OfCandidates),
    _step(
        "mismatch",
        "In attention's square, a softmax wants a row and a dot makes a tile.",
        choices.Captioned,
    ),
    _step("scores", "One turn makes a patch of attention's scores, or masks it.", choices.OfScores),
    _step(
        "square",
        "Every turn of every program covers the square, and wasted ones are counted.",
        choices.OfSquare,
    ),
    _step("weights", "One query's weights are made, faded, added up and divided.", choices.OfWeights),
)
