"""Applies stated values to hardware: the lines of a card's file, or a storyboard's what-ifs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

from gpumodel.errors import ModelError
from gpumodel.figure import Figure, Kind, Source
from gpumodel.hardware.possible import FOLLOWERS, conflicts, missing_names
from gpumodel.hardware.solving import Equation, input_of, inputs_of
from gpumodel.hardware.values import check_bounds, example_of, read_like, read_word
from gpumodel.model import FIELDS, Model
from gpumodel.node import Derived, Entry, Given, Word
from gpumodel.printing import printed

# Two statements about one input agree if they differ by no more than published rounding does.
_AGREEMENT = 1e-3
_SET_BY_GENERATION = {"pcie": ("lane_rate",), "nvlink": ("links", "link_bandwidth")}
# These lie outside the SMs, so they take the same time whatever the SMs' clock.
_TIMED_WAITS = ("gpu.latency.l2", "gpu.latency.memory")


@dataclass(frozen=True)
class Statement:
    """`name` is a given figure, a word or a derived figure."""

    name: str
    text: str
    kind: Kind = "what-if"
    source: Source | None = None
    note: str = ""


@dataclass(frozen=True)
class Remark:
    """`about` is the statement that caused it, or None where no single one did."""

    about: Statement | None
    message: str


class Amendment:
    """The entries after the statements, in whichever order they come. Use them only without `refusals`.

    `notices` tell of figures that moved without being named. Of two statements of one name, the later holds.
    """

    def __init__(
        self, entries: Mapping[str, Entry], statements: Sequence[Statement], *, partial: bool = False
    ) -> None:
        self.entries = dict(entries)
        self.notices: list[Remark] = []
        self.refusals: list[Remark] = []
        self._before = entries
        self._causes: dict[str, Statement] = {}
        latest = {statement.name: statement for statement in statements}
        ordered = [latest[name] for name in FIELDS if name in latest]
        for statement in ordered:
            with self._refusing(statement):
                self._state(statement)
        for link in _SET_BY_GENERATION:
            self._take_generation(link, latest)
        solved = set(map(input_of, latest))
        missing = [name for name in missing_names(Model(self.entries)) if name not in solved]
        if missing and not partial and not self.refusals:
            self._refuse_incomplete(missing)
        if not (missing and self.refusals):
            self._solve([statement for statement in ordered if isinstance(FIELDS[statement.name], Derived)])
        for check in () if partial else (self._check_possible, self._move_followers, self._keep_waits):
            if not self.refusals:
                check()

    @contextmanager
    def _refusing(self, statement: Statement, preface: str = "") -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            self.refusals.append(Remark(statement, f"{preface}{error}"))

    def _put(self, name: str, figure: Figure, cause: Statement) -> None:
        field, before = FIELDS[name], self._before.get(name)
        assert isinstance(field, Given)
        check_bounds(name, figure, field, before if isinstance(before, Figure) else None)
        self.entries[name] = replace(figure, name=name, kind=cause.kind, source=cause.source, note=cause.note)

    def _move(self, name: str, figure: Figure, cause: Statement, *, stand_in: bool = False) -> None:
        """Change a figure that `cause` does not name."""
        before = self.entries.get(name)
        if figure == before and not (isinstance(before, Figure) and before.inherited_from):
            return
        kind = "derived" if cause.kind in ("specified", "measured") else cause.kind
        kind = "illustrative" if stand_in else kind
        note = f"Follows from {cause.name} = {cause.text}."
        self._put(name, replace(figure, solved_from=cause.name), replace(cause, kind=kind, note=note))
        if figure == before:
            return
        was = f" from {printed(before, digits=4)}" if isinstance(before, Figure) else ""
        self.notices.append(
            Remark(cause, f"Setting `{cause.name}` changes `{name}`{was} to {printed(figure, digits=4)}.")
        )

    def _state(self, statement: Statement) -> None:
        name, field = statement.name, FIELDS[statement.name]
        if isinstance(field, Word):
            self.entries[name] = read_word(name, statement.text)
        elif isinstance(field, Given):
            before = self._before.get(name)
            example = before if isinstance(before, Figure) else example_of(field)
            self._put(name, read_like(name, statement.text, example), statement)
        else:
            return
        self._causes[name] = statement

    def _take_generation(self, link: str, stated: Mapping[str, Statement]) -> None:
        """A link's new generation brings its rates along, so that the label and the rate agree."""
        name = f"gpu.{link}.generation"
        cause, generation = self._causes.get(name), self.entries.get(name)
        if cause is None or not isinstance(generation, Figure) or generation == self._before.get(name):
            return
        for part in _SET_BY_GENERATION[link]:
            own, usual = f"gpu.{link}.{part}", self.entries.get(f"{link}.gen{int(generation)}.{part}")
            if own in stated or own in map(input_of, stated):
                continue
            if isinstance(usual, Figure):
                with self._refusing(cause):
                    self._move(own, usual, cause)
            elif part != "links":
                message = f"No rate is known for `{name}` = {int(generation)}. Set `{own}` as well."
                self.refusals.append(Remark(cause, message))

    def _solve(self, statements: Sequence[Statement]) -> None:
        equations: dict[Statement, Equation] = {}
        inputs: dict[Statement, list[str]] = {}
        for statement in statements:
            with self._refusing(statement):
                equation = Equation(statement.name, self.entries)
                inputs[statement] = inputs_of(equation.result())
                equations[statement] = equation
        # A peak is solved after the SM count that it is made of, and a ridge after the peak.
        earlier = {
            statement: [
                other
                for other in equations
                if equations[other].input in inputs[statement] and equations[other].input != equation.input
            ]
            for statement, equation in equations.items()
        }
        for statement in TopologicalSorter(earlier).static_order():
            with self._refusing(statement):
                self._solve_one(statement, equations[statement])

    def _solve_one(self, statement: Statement, equation: Equation) -> None:
        now = equation.result()
        wanted = read_like(statement.name, statement.text, now)
        if wanted != now and wanted <= 0:
            raise ModelError(f"`{statement.name}` must be more than zero; it cannot be {printed(wanted)}.")
        if rival := self._causes.get(equation.input):
            if not math.isclose(wanted.value, now.value, rel_tol=_AGREEMENT):
                raise ModelError(
                    f"`{statement.name}` and `{rival.name}` both decide `{equation.input}`, and disagree: "
                    f"`{rival.name}` makes `{statement.name}` {printed(now, digits=4)}. Keep one of them."
                )
        elif wanted:
            solved = equation.solve(wanted)
            with self._refusing(statement, f"Setting `{statement.name}` changes `{equation.input}`. "):
                self._move(equation.input, solved, statement)
            self._causes[equation.input] = statement

    def _cause_among(self, names: Sequence[str]) -> Statement | None:
        return next((self._causes[name] for name in names if name in self._causes), None)

    def _refuse_incomplete(self, missing: Sequence[str]) -> None:
        names = ", ".join(f"`{name}`" for name in missing)
        if "gpu.sms" in self._before:
            remark = Remark(self._causes.get("gpu.nvlink.links"), f"NVLink also needs {names}.")
        else:
            remark = Remark(None, f"Build on a card with `extends: h100-sxm`, or state {names}.")
        self.refusals.append(remark)

    def _check_possible(self) -> None:
        for conflict in conflicts(Model(self.entries)):
            cause = self._cause_among(conflict.names)
            solved = cause is not None and cause.name not in conflict.names
            preface = f"`{cause.name}` cannot be {cause.text}. " if cause and solved else ""
            self.refusals.append(Remark(cause, preface + conflict.message))

    def _move_followers(self) -> None:
        for follower in FOLLOWERS:
            now = self.entries[follower.name]
            assert isinstance(now, Figure)
            allowed = Figure(follower.nearest_allowed(Model(self.entries)), now.dimension, now.notation)
            if allowed == now:
                continue
            if stated := self._causes.get(follower.name):
                bound = f"at {'least' if allowed > now else 'most'} {printed(allowed)}"
                message = f"`{now.name}` must be {bound} here, not {printed(now)}."
                self.refusals.append(Remark(stated, f"{message} Change `{follower.follows}` as well."))
            elif cause := self._cause_among([follower.follows, *self._causes]):
                with self._refusing(cause):
                    self._move(follower.name, allowed, cause)

    def _keep_waits(self) -> None:
        """A new clock counts the same waits in more cycles or fewer, as far as they can be drawn."""
        cause, was, now = (
            self._causes.get("gpu.clock"),
            self._before.get("gpu.clock"),
            self.entries["gpu.clock"],
        )
        if cause is None or not isinstance(was, Figure) or not isinstance(now, Figure) or was == now:
            return
        for name in _TIMED_WAITS:
            wait, field = self.entries[name], FIELDS[name]
            assert isinstance(wait, Figure) and isinstance(field, Given)
            if name not in self._causes:
                cycles = min(max(1, round(wait.value * now.value / was.value)), field.most or math.inf)
                with self._refusing(cause):
                    self._move(name, Figure(float(cycles)), cause, stand_in=wait.illustrative)
