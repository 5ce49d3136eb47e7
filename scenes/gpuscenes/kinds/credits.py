"""Who presents a lecture and what it recommends reading, for the scenes that show them."""

from dataclasses import dataclass

from pydantic import Field

from gpuscenes.kind import Parameters


@dataclass(frozen=True)
class Reading:
    """One entry of a reading list. `link` is empty, or a whole http or https address."""

    title: str
    author: str = ""
    link: str = ""


class Credits(Parameters):
    """A kind whose parameters extend these gets them from the storyboard, never from `with:`."""

    presenter: str = Field("", description="The storyboard's `presenter`")
    reading: tuple[Reading, ...] = Field((), description="The storyboard's `reading` list")
