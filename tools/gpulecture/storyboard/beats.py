"""Resolves a chapter's beats: their words, steps, cues and claims."""

import re
from dataclasses import replace
from pathlib import Path

from gpulecture.problems import Place, Problem
from gpulecture.speech.sameness import same_words
from gpulecture.storyboard.assets.recordings import read_recording
from gpulecture.storyboard.cues import find_cue
from gpulecture.storyboard.narrator import read_hold
from gpulecture.storyboard.parameters import read_parameters
from gpulecture.storyboard.quotes import quotes_in
from gpulecture.storyboard.script import Beat
from gpulecture.storyboard.wording import Wording, valid_pieces
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Value
from gpulecture.storyboard.yaml.reader import known_name
from gpumodel.errors import ModelError, suggestion
from gpumodel.expressions import Scope, compared_values, describe
from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.templates import Slot
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

MAX_BEATS = 200
MAX_CLAIMS = 20
_LONGEST_HINTED = 40
_KEYS = ("say", "show", "with", "focus", "at", "claim", "when", "spoken", "hold", "recording", "recorded")


class BeatReader:
    """Mistakes go to the wording's reader. `false_claims` stay apart, as their beats can be drawn."""

    def __init__(self, kind: SceneKind | None, wording: Wording, project: Path = Path()) -> None:
        self.false_claims: list[Problem] = []
        self._steps = None if kind is None else {step.name: step for step in kind.steps}
        self._things = None if kind is None else kind.things
        self._has_own_things = kind is not None and kind.data._thing is not SceneData._thing
        self._wording = wording
        self._project = project
        self._reader = wording.reader

    def beats(self, listed: Value | None) -> tuple[Beat, ...]:
        entries = self._reader.items(listed, "`beats`")
        if listed is not None and len(entries) > MAX_BEATS:
            self._reader.error(listed.place, f"A chapter may have at most {MAX_BEATS} beats. Split it.")
            return ()
        beats = [beat for entry in entries if (beat := self._beat(entry))]
        first = next(iter((self._steps or {}).values()), None)
        unshown = first and beats and not beats[0].step and all(beat.step != first.name for beat in beats)
        if first and unshown and self._exists(first, beats[0].place, self._wording):
            beats[0] = replace(beats[0], step=first.name)
        return tuple(beats)

    def _beat(self, entry: Value) -> Beat | None:
        fields = self._reader.table(entry, "a beat", _KEYS, required=("say",))
        applies = self._wording.applies(fields.get("when"))
        wording = (
            self._wording if applies else replace(self._wording, scope=None, figures=None, hardware=None)
        )
        say = self._reader.prose(fields.get("say"), "`say`")
        overrule = self._reader.prose(fields.get("spoken"), "`spoken`")
        text, spoken = self._words(say, overrule, wording)
        hold = read_hold(self._reader, fields.get("hold"))
        step, arguments = self.shown(fields.get("show"), fields.get("with"), wording)
        focus = self._focus(fields.get("focus"), wording)
        cue = self._cue(fields, text, wording)
        claims = self.claims(fields.get("claim"), text, wording)
        played = None if wording.scope is None else text
        recording = read_recording(self._reader, fields, played, self._project, spoken)
        if say is None or text is None or wording.scope is None:
            return None
        if not any(character.isalnum() for character in text):
            self._reader.error(
                say.place, "This beat has no words to say. Give it some, or drop it with `when:`."
            )
        if overrule and recording and same_words(recording.words, text):
            spoken = None
        pieces = [*valid_pieces(say), *(valid_pieces(overrule) if overrule else ())]
        slots = [piece.expression for piece in pieces if isinstance(piece, Slot)]
        what_if = any(map(wording.reads_a_change, (*slots, *(claim.text for claim in claims))))
        return Beat(
            text,
            step,
            cue,
            what_if,
            entry.place,
            focus=focus,
            arguments=arguments,
            recording=recording,
            spoken=spoken,
            hold=hold,
            quotes=quotes_in(say, wording.scope),
            template=say.text,
            claims=claims,
            condition=when.text if isinstance(when := fields.get("when"), Scalar) else "",
        )

    def _words(
        self, say: Scalar | None, overrule: Scalar | None, wording: Wording
    ) -> tuple[str | None, str | None]:
        """The captions' text, and the voice's if it has other words, or lines to pause after."""
        written, spoken = wording.filled(say), wording.filled(overrule)
        wording.warn_of_typed_figures(say)
        wording.warn_of_typed_figures(overrule)
        if written is None:
            return None, None
        if overrule and spoken is not None and not any(map(str.isalnum, spoken)):
            self._reader.error(overrule.place, "`spoken` has no words to say. Give it some, or remove it.")
        text = " ".join(written.split())
        voiced = "\n".join(" ".join(line.split()) for line in (spoken or written).strip().splitlines())
        return text, None if voiced == text else voiced

    def shown(
        self, show: Value | None, settings: Value | None, wording: Wording, *, guardable: bool = True
    ) -> tuple[str | None, Parameters | None]:
        """The step and its arguments. If a kind's only step takes some, `show:` may give the first."""
        if show is None or self._steps is None:
            if show is None and settings is not None:
                self._reader.error(settings.place, "A beat's `with:` is for its step. Add `show:`.")
            return None, None
        step, *others = self._steps.values()
        given = {}
        if step.takes and not others and not (isinstance(show, Scalar) and show.text == step.name):
            given[next(iter(step.takes.model_fields))] = show
        elif name := self._step(show, self._steps, wording, guardable):
            step = self._steps[name]
        else:
            return None, None
        if step.takes is None:
            if settings is not None:
                self._reader.error(settings.place, f"The step `{step.name}` takes no `with:`. Remove it.")
            return step.name, None
        keys = [key for key in step.takes.model_fields if key not in given]
        given |= self._reader.table(settings, f"the `with` of `{step.name}`", keys)
        arguments = read_parameters(step.takes, given, show.place, wording)
        if arguments is not None and wording.scope is not None:
            with wording.reporting((settings or show).place):
                return step.name, wording.scope["scene"]._checked(step.name, arguments)
        return step.name, None

    def _step(self, show: Value, steps: dict[str, Step], wording: Wording, guardable: bool) -> str | None:
        name = self._reader.choice(show, "step", steps)
        if name is not None and self._exists(steps[name], show.place, wording) is False:
            guard = f"Add `when: {steps[name].only_when}` to this beat."
            mend = guard if guardable else "Show another step."
            self._reader.error(
                show.place, f"With this hardware and these parameters there is no `{name}`. {mend}"
            )
        return name

    def _focus(self, written: Value | None, wording: Wording) -> tuple[str, ...]:
        """Names such as `ridge` or `code.3`. Whether the part is there shows only when the scene plays."""
        names = []
        for value in written.items if isinstance(written, Items) else filter(None, [written]):
            if (scalar := self._reader.scalar(value, "`focus`")) is None or self._things is None:
                continue
            thing, dot, part = scalar.text.partition(".")
            with wording.reporting(scalar.place):
                if wording.scope is not None and (name := wording.scope["scene"]._thing(scalar.text)):
                    names.append(name)
                elif name := known_name(thing, self._things):
                    names.append(name + dot + part)
                elif wording.scope is not None or not self._has_own_things:
                    hint = suggestion(thing, self._things) if self._things else "This scene names none."
                    raise ModelError(f"There is no thing `{thing}` to focus on. {hint}")
        return tuple(names)

    def _exists(self, step: Step, place: Place, wording: Wording) -> bool | None:
        return wording.truth(Scalar(step.only_when, place)) if step.only_when else True

    def _cue(self, fields: dict[str, Value], text: str | None, wording: Wording) -> int | None:
        at = self._reader.prose(fields.get("at"), "`at`")
        phrase = wording.filled(at)
        if at is not None and not fields.keys() & {"show", "focus"}:
            self._reader.error(
                at.place, "`at` times a step, but this beat has none. Add `show:`, or remove `at`."
            )
        if at is None or phrase is None or text is None:
            return None
        cue = find_cue(phrase, text)
        if cue is None:
            words = re.findall(r"[\w'’-]+", text)
            length = len(phrase.split())
            starts = range(len(words) if len(phrase) <= _LONGEST_HINTED else 0)
            hint = suggestion(phrase, {" ".join(words[start : start + length]) for start in starts})
            hint = hint if hint.startswith("Did") else "Copy a word or a phrase from it."
            self._reader.error(at.place, f'`{phrase}` is not in "{text}" {hint}')
        return cue

    def claims(self, written: Value | None, text: str | None, wording: Wording) -> tuple[Scalar, ...]:
        values = written.items if isinstance(written, Items) else (written,)
        if written is not None and not 0 < len(values) <= MAX_CLAIMS:
            self._reader.error(written.place, f"`claim` lists at least one and at most {MAX_CLAIMS} claims.")
            return ()
        claims = [claim for value in values if (claim := wording.condition(value, "claim"))]
        for claim in claims:
            if wording.truth(claim) is False and wording.scope is not None:
                self.false_claims.append(Problem(claim.place, _why_false(claim.text, text, wording.scope)))
        return tuple(claims)


def compared_texts(claim: str, scope: Scope) -> dict[str, str]:
    """The value of each side of a claim's comparisons, unless the side is written as that value."""
    sides = dict(compared_values(claim, scope))
    figures = {side: value for side, value in sides.items() if isinstance(value, Figure | float)}
    # Sides that differ must not print alike.
    distinct = len({float(value) for value in figures.values()})
    digits = next(
        (
            count
            for count in (None, 6, 12)
            if len({printed(each, digits=count) for each in figures.values()}) >= distinct
        ),
        None,
    )
    shown = {side: _shown(value, digits) for side, value in sides.items()}
    return {side: value for side, value in shown.items() if side != value.replace(",", "")}


def _why_false(claim: str, words: str | None, scope: Scope) -> str:
    values = [f"\n    {side} is {value}" for side, value in compared_texts(claim, scope).items()]
    said = f'\n    The beat says: "{words}"' if words else ""
    mend = "Reword the beat and its claim, or guard it with `when:`."
    return f"The claim `{claim}` is false. {mend}{said}{''.join(values)}"


def _shown(value: object, digits: int | None) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Figure | int | float):
        return printed(value, digits=digits)
    return repr(value) if isinstance(value, str) else describe(value)
