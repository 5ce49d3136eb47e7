"""The scene reference, the JSON Schema and `gpulecture scenes`."""

import json
import re
from functools import cache

import jsonschema
import pytest
import yaml

from gpulecture.reference.generated import generated_files
from gpulecture.storyboard import beats, labs, loading, outline
from gpuscenes.chapter.registry import kind_packages
from support.scenes import CHAPTER_FILES, LECTURES, STORYBOARD
from support.storyboards import run_cli


@cache
def schema():
    return json.loads((STORYBOARD / "schema/storyboard.json").read_bytes())


def faults(document):
    return [error.message for error in jsonschema.Draft7Validator(schema()).iter_errors(document)]


def test_the_generated_files_are_current():
    root = STORYBOARD.parent
    files = generated_files()
    stale = [name for name, text in files.items() if (root / name).read_text("utf-8") != text]
    assert not stale, "run `python -m gpulecture.reference`"
    assert {f"docs/scenes/{path.name}" for path in (root / "docs/scenes").iterdir()} < set(files)


def test_the_schema_has_the_keys_that_are_read():
    jsonschema.Draft7Validator.check_schema(schema())
    storyboard, chapter = (schema()["definitions"][name]["properties"] for name in ("storyboard", "chapter"))
    assert set(storyboard) == set(loading._KEYS)
    assert set(chapter) == {*outline._KEYS, "format"}
    assert set(chapter["beats"]["items"]["properties"]) == set(beats._KEYS)
    assert set(chapter["lab"]["properties"]) == set(labs._KEYS)


def test_every_packaged_file_points_at_the_schema_and_fits_it():
    for name in (*LECTURES, *CHAPTER_FILES):
        path = STORYBOARD / name
        text = path.read_text("utf-8")
        link = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)
        assert link and (path.parent / link[1]).samefile(STORYBOARD / "schema/storyboard.json"), name
        assert faults(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))) == [], name


def test_every_chapter_file_is_in_a_lecture():
    listed = {
        entry
        for name in LECTURES
        for entry in yaml.safe_load((STORYBOARD / name).read_bytes())["chapters"]
        if isinstance(entry, str)
    }
    assert listed == set(CHAPTER_FILES)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"scene": "rooflin"}, "rooflin"),
        ({"with": {"stride": 2}}, "stride"),
        ({"beats": [{"say": "Hello.", "show": "package"}]}, "package"),
        ({"beats": [{"show": "ridge"}]}, "say"),
        ({"labels": {"rige": "x"}}, "rige"),
    ],
)
def test_the_schema_knows_each_scenes_own_names(change, word):
    chapter = {"id": "a", "title": "A", "scene": "roofline", "beats": [{"say": "Hello.", "show": "ridge"}]}
    assert faults(chapter) == faults({"title": "T", "chapters": [chapter]}) == []
    for document in (chapter | change, {"title": "T", "chapters": [chapter | change]}):
        (fault,) = faults(document)
        assert word in fault


def test_scenes_lists_every_kind_and_describes_one():
    listed = {kind["name"]: kind for kind in json.loads(run_cli("scenes", "--json").stdout)}
    assert set(listed) == set(kind_packages())
    precision, width = listed["roofline"]["parameters"][:2]
    assert (precision["default"], precision["allowed"]) == ("bf16", "fp32, tf32, fp16, bf16, fp8")
    assert (width["name"], width["allowed"]) == ("width", "1024 to 131072")
    assert re.search(r"^roofline: .*\n  with: precision, .*\n  show: .*ridge", run_cli("scenes").stdout, re.M)
    text = run_cli("scenes", "Roofline").stdout
    assert all(part in text for part in ("Bandwidth draws the slope.", "crossover_batch", "'compute-bound'"))


def test_an_unknown_kind_gets_a_suggestion():
    result = run_cli("scenes", "rooflin")
    assert (result.exit_code, "`roofline`" in result.stderr) == (2, True)
