"""A second render redoes what changed, and nothing else."""

import shutil

from support.videos import frame_hashes

FASTER = ("--set", "gpu.memory.bandwidth=4.8 TB/s")


def stamps(project):
    return {name: (project.out / name).stat().st_mtime_ns for name in project.outputs()}


def rewritten(project, before):
    return sorted(name for name, stamp in stamps(project).items() if before.get(name) != stamp)


def test_an_unchanged_render_does_nothing_and_loads_nothing_heavy(project):
    before = stamps(project)
    result = project.render(env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (result.json["drawn"], result.json["reused"]) == ([], ["bars", "spots"])
    assert rewritten(project, before) == []
    imported = [line.split("|")[-1].strip() for line in result.stderr.splitlines()]
    assert imported.count("gpulecture.jobs.executor") == 1  # A worker would import it again.
    # Pint imports the bare `scipy`, which costs nothing.
    assert not {"manim", "av", "cv2", "scipy.signal", "onnxruntime", "piper"} & set(imported)


def test_a_reworded_sentence_redraws_one_beat_and_rewrites_one_chapter(project):
    before, clips = stamps(project), len(project.entries("clips"))
    project.edit("Here is a bar.", "Here is a small blue bar, on the left of the picture.")
    result = project.render()
    assert (result.json["drawn"], result.json["reused"]) == (["bars"], ["spots"])
    assert len(project.entries("clips")) == clips + 1
    assert set(before) - set(rewritten(project, before)) == {"chapters/02-spots.mp4"}


def test_a_changed_number_redraws_only_the_beat_that_reads_it(project, rendered):
    assert "Drawing 1 beat\n" in project.render(*FASTER).stderr
    warm = frame_hashes(project.out / "lecture.mp4")
    assert warm != frame_hashes(rendered.out / "lecture.mp4")
    shutil.rmtree(project.cache)
    shutil.rmtree(project.out)
    assert "Drawing 4 beats" in project.render(*FASTER).stderr
    assert frame_hashes(project.out / "lecture.mp4") == warm


def test_a_change_to_one_scenes_code_spares_the_others_wherever_the_code_lies(project, tmp_path):
    shutil.copytree(project.packages, tmp_path / "moved", copy_function=shutil.copy)
    project.packages = tmp_path / "moved"
    drawing = project.packages / "gpuscenes/kinds/trial/spot/drawing.py"
    drawing.write_text(drawing.read_text().replace("100", "120"))
    rules = project.packages / "gpuscenes/chapter/frame_check/rules.py"
    rules.write_text(rules.read_text("utf-8") + "\n# A new rule.\n", "utf-8")
    result = project.render()
    assert "Checking 2 chapters" in result.stderr
    assert (result.json["drawn"], result.json["reused"]) == (["spots"], ["bars"])


def test_deleted_and_damaged_outputs_are_remade(project):
    project.render()
    good, before = project.outputs(), stamps(project)
    (project.out / "chapters/01-bars.mp4").unlink()
    (project.out / "lecture.srt").unlink()
    with (project.out / "lecture.mp4").open("r+b") as file:
        file.seek(-100, 2)
        file.write(b"damage")
    assert project.render().json["drawn"] == []
    now = project.outputs()
    assert b"damage" in now.pop("lecture.kept-1.mp4")
    assert now == good
    assert {"chapters/02-spots.mp4", "manifest.json"}.isdisjoint(rewritten(project, before))


def test_a_renamed_chapter_is_not_redrawn_and_only_our_stale_file_goes(project):
    (project.out / "chapters/03-mine.mp4").write_text("the creator's own")
    project.edit("id: spots", "id: dots")
    assert project.render().json["drawn"] == []
    names = sorted(path.name for path in (project.out / "chapters").iterdir())
    assert names == ["01-bars.mp4", "02-dots.mp4", "03-mine.mp4"]


def test_one_chapter_leaves_the_lecture_alone_and_says_that_it_is_older(project):
    good = project.outputs()
    assert "out of date" not in project.render("--chapter", "spots").stderr
    project.edit("And a spot.", "And here, last of all, is a green spot.")
    result = project.render("--chapter", "spots")
    assert (result.json["drawn"], result.json["reused"]) == (["spots"], [])
    assert "manifest.json are out of date" in result.stderr
    now = project.outputs()
    assert sorted(name for name in now if now[name] != good.get(name)) == [
        "OUT-OF-DATE.txt",
        "chapters/02-spots.mp4",
    ]
    assert b"chapters/02-spots.mp4" in now["OUT-OF-DATE.txt"]

    assert project.render().json["drawn"] == []
    assert "OUT-OF-DATE.txt" not in project.outputs()
    assert project.manifest["chapters"][1]["frames"] == len(
        frame_hashes(project.out / "chapters/02-spots.mp4")
    )
