"""What a beat chooses in the steps that draw a product, an attention or several launches."""

from typing import Annotated, Literal

from pydantic import Field

from gpuscenes.kind import Parameters
from gpuscenes.kinds.general.kernel.source import COLUMNS

MOST_CAPTION_ROWS = 2
_QUOTE = rf"^[^\n]{{0,{COLUMNS}}}(\n[^\n]{{0,{COLUMNS}}})?$"


class Captioned(Parameters):
    versus: bool = Field(False, description="Show the chapter's second launch")
    line: str = Field("", description="A line to show over the picture: its name, or a piece of its text")
    to: str = Field("", description="A second line, for a run of two")
    quote: str = Field("", pattern=_QUOTE, description="One or two rows of other code, to show instead")


class OfShare(Captioned):
    program: tuple[int, ...] = Field((), max_length=3, description="The program's id, from 0, on each axis")


class OfTurn(OfShare):
    turn: Annotated[int, Field(ge=1)] | Literal["last"] = Field(1, description="The loop's turn, from 1")


class OfOperand(OfShare):
    second: bool = Field(False, description="Take the second matrix, and not the first")


class OfTable(OfOperand):
    added: bool = Field(True, description="Whether the column and the row are added up yet")


class OfDot(OfTurn):
    until: Literal["zeros", "totals", "stored"] = Field("totals", description="How far the program gets")
    cap: float | None = Field(
        None, description="Suppose that the totals were clipped to this, before the store"
    )


class OfEdge(OfShare):
    padded: bool = Field(True, description="Whether the loop takes the last turn, with zeros past the edge")
    corners: bool = Field(False, description="Mark each tile's corner, as a descriptor would name it")


class OfRounding(OfShare):
    wider: bool = Field(False, description="Add the same sum in FP32")


class OfRepeats(Captioned):
    counted: bool = Field(False, description="Count the card's own reads from main memory, and not requests")
    against: bool = Field(False, description="Start from the chapter's other launch, and shrink to this one")


class OfCandidates(Captioned):
    under: Literal["sm", "programs", "prediction", "times"] = Field(
        "sm", description="What stands under each"
    )


class OfFetch(OfTurn):
    corner: bool = Field(True, description="Ask by the tile's corner, and not by every address")


class OfScores(OfTurn):
    masked: bool = Field(False, description="Follow the scores through the mask, and not from the product")


class OfSquare(Captioned):
    waste: bool = Field(True, description="Whether turns that show nothing are marked")
    window: int = Field(0, ge=0, le=64, description="Suppose that a token saw only so many")
    skip: bool = Field(False, description="Suppose that turns that show nothing were skipped")


class OfWeights(OfTurn):
    until: Literal["weighed", "faded", "added", "divided"] = Field(
        "added", description="How far the turn gets"
    )


class OfRivals(Parameters):
    baseline: bool = Field(False, description="Add the PyTorch baseline of the chapter's launch")
    second_baseline: bool = Field(False, description="Add that of its second launch")
    versus: bool = Field(False, description="Put the second launch in place of the rivals")
    predicted: bool = Field(False, description="In `gaps`, put the least time first")
    ratio: tuple[int, ...] = Field(
        (), max_length=2, description="Two entrants, from 1. The first's speed against the other's is written"
    )
