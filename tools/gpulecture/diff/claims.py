"""The claims that fail, hold again, come or go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpulecture.diff.alignment import Pair
from gpulecture.diff.changes import ClaimChange, ClaimFate, Verdict
from gpulecture.problems import Place
from gpulecture.storyboard.beats import compared_texts
from gpulecture.storyboard.script import Chapter
from gpumodel.expressions import evaluate
from gpuscenes.chapter.registry import scene_kind


@dataclass(frozen=True)
class _Tested:
    beat: int
    text: str
    place: Place
    verdict: Verdict


def claim_changes(old: Chapter | None, new: Chapter | None, pairs: Sequence[Pair]) -> Iterator[ClaimChange]:
    """A true claim that comes or goes with its whole beat is not listed. A false one always is."""
    chapter = new or old
    assert chapter is not None
    before, after = _tested(old), _tested(new)
    for i, j in pairs:
        olds, news = {} if i is None else before[i], {} if j is None else after[j]
        for claim, tested in (olds | news).items():
            was = olds[claim].verdict if claim in olds else None
            now = news[claim].verdict if claim in news else None
            failed, fails = was is not None and not was.holds, now is not None and not now.holds
            if not (failed or fails) and (i is None or j is None or (was and now)):
                continue
            yield ClaimChange(
                chapter.id, tested.beat, claim, _change(was, now), tested.text, was, now,
                tested.place.file, tested.place.line,
            )  # fmt: skip


def _change(was: Verdict | None, now: Verdict | None) -> ClaimFate:
    if now is None:
        return "removed"
    if now.holds:
        return "holds" if was else "added"
    return "still-fails" if was and not was.holds else "fails"


def _tested(chapter: Chapter | None) -> list[dict[str, _Tested]]:
    """Each beat's claims, by their expressions."""
    if chapter is None:
        return []
    spec = chapter.spec
    scope = {**spec.model.scope, "scene": scene_kind(spec.kind).data(spec.model, spec.parameters)}
    return [
        {
            claim.text: _Tested(
                number,
                beat.text,
                claim.place,
                Verdict(bool(evaluate(claim.text, scope)), compared_texts(claim.text, scope)),
            )
            for claim in beat.claims
        }
        for number, beat in enumerate(chapter.beats, 1)
    ]
