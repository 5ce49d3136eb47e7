"""Compares two scripts, chapter by chapter."""

from collections.abc import Iterator, Mapping

from gpulecture.diff.alignment import moved_ids, pair_beats
from gpulecture.diff.changes import ChapterChange, Differences, SentenceChange, SettingChange
from gpulecture.diff.claims import claim_changes
from gpulecture.diff.figures import model_changes, quoted_changes
from gpulecture.storyboard.script import Beat, Chapter, Script


def common_chapters(before: Script, after: Script) -> list[tuple[Chapter, Chapter]]:
    old = {chapter.id: chapter for chapter in before.chapters}
    return [(old[chapter.id], chapter) for chapter in after.chapters if chapter.id in old]


def compare(before: Script, after: Script, pictures: Mapping[str, int]) -> Differences:
    """`pictures` gives the first beat that looks different in each chapter that has one."""
    models = before.chapters[0].spec.model, after.chapters[0].spec.model
    found = Differences(list(_setting_changes(before, after)), list(model_changes(*models)), [], [], [], [])
    olds, news = ({chapter.id: chapter for chapter in script.chapters} for script in (before, after))
    moved = moved_ids(list(olds), list(news))
    for name, chapter in (news | {name: olds[name] for name in olds if name not in news}).items():
        old, new = olds.get(name), news.get(name)
        pairs = pair_beats(old.beats if old else (), new.beats if new else ())
        claims = list(claim_changes(old, new, pairs))
        found.claims.extend(claims)
        if old is None or new is None:
            change = ChapterChange(name, chapter.number, chapter.title, "removed" if old else "added")
            found.chapters.append(change)
            continue
        sentences = [each for i, j in pairs for each in _sentence_change(before, old, i, after, new, j)]
        found.sentences.extend(sentences)
        found.figures.extend(quoted_changes(old, new))
        aspects = {
            "order": name in moved,
            "title": old.title != new.title,
            "part": old.part != new.part,
            "scene": old.spec.kind != new.spec.kind,
            "sentences": bool(sentences),
            "claims": any(claim.change != "still-fails" for claim in claims),
            "picture": name in pictures,
        }
        if what := _true_of(aspects):
            first = pictures[name] + 1 if name in pictures else None
            found.chapters.append(ChapterChange(name, new.number, new.title, "changed", what, first))
        else:
            found.unchanged.append(name)
    return found


def _true_of(aspects: Mapping[str, bool]) -> tuple[str, ...]:
    return tuple(name for name, differs in aspects.items() if differs)


def _setting_changes(before: Script, after: Script) -> Iterator[SettingChange]:
    old, new = _settings(before), _settings(after)
    return (SettingChange(name, old[name], new[name]) for name in new if old[name] != new[name])


def _settings(script: Script) -> dict[str, str]:
    return {
        "title": script.title,
        "presenter": script.presenter,
        "reading": "; ".join(
            ", ".join(filter(None, (each.title, each.author, each.link))) for each in script.reading
        ),
        "voice": script.voice,
        "pace": f"{script.pace:g}",
        "pause": f"{script.pause:g} s",
    }


def _sentence_change(
    before: Script, old: Chapter, i: int | None, after: Script, new: Chapter, j: int | None
) -> Iterator[SentenceChange]:
    if i is not None and j is not None:
        was, now = old.beats[i], new.beats[j]
        if what := beat_aspects(before, was, after, now):
            place = now.place
            yield SentenceChange(new.id, j + 1, "changed", what, was.text, now.text, place.file, place.line)
    elif j is not None:
        now = new.beats[j]
        yield SentenceChange(new.id, j + 1, "added", (), None, now.text, now.place.file, now.place.line)
    elif i is not None:
        was = old.beats[i]
        yield SentenceChange(old.id, i + 1, "removed", (), was.text, None, was.place.file, was.place.line)


def _sound(beat: Beat) -> str | None:
    return beat.recording.content if beat.recording else None


def _is_stale(beat: Beat) -> bool:
    return beat.recording is not None and beat.recording.stale


def beat_aspects(before: Script, was: Beat, after: Script, now: Beat) -> tuple[str, ...]:
    """The ways in which two versions of a beat differ."""
    reworded = was.text != now.text
    respelt = not reworded and before.pronunciations != after.pronunciations
    return _true_of(
        {
            "words": reworded,
            "pronunciation": respelt
            and was.speech(before.pronunciations) != was.speech(after.pronunciations),
            "spoken": was.spoken != now.spoken,
            "hold": was.hold != now.hold,
            "recording": _sound(was) != _sound(now),
            "stale-recording": _is_stale(now) and not _is_stale(was),
            "step": was.step != now.step,
            "focus": was.focus != now.focus,
            "cue": (was.cue is None) != (now.cue is None) if reworded else was.cue != now.cue,
        }
    )
