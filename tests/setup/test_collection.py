"""pytest passes over some folders and file names without a word, and their tests then never run."""

import re
from fnmatch import fnmatch
from pathlib import Path

TESTS = Path(__file__).parents[1]
DEFINES_A_TEST = re.compile(r"^\s*(async )?def test_", re.MULTILINE)


def left_out(folder, config):
    def matches(name, setting):
        return any(fnmatch(name, pattern) for pattern in config.getini(setting))

    files = [path for path in folder.rglob("*.py") if DEFINES_A_TEST.search(path.read_text("utf-8"))]
    return sorted(
        path.as_posix()
        for path in (file.relative_to(folder) for file in files)
        if not matches(path.name, "python_files")
        or any(matches(part, "norecursedirs") for part in path.parts)
    )


def test_no_test_file_is_left_out(pytestconfig):
    assert left_out(TESTS, pytestconfig) == []
    assert [pytestconfig.rootpath / path for path in pytestconfig.getini("testpaths")] == [TESTS]
    assert not [option for option in pytestconfig.getini("addopts") if option.startswith("--ignore")]
    assert not [path for path in TESTS.rglob("conftest.py") if "collect_ignore" in path.read_text("utf-8")]


def test_a_skipped_folder_or_a_misnamed_file_is_noticed(tmp_path, pytestconfig):
    for name in ("build/test_a.py", "render/tests_b.py", "render/test_c.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("def test_it(): ...")
    assert left_out(tmp_path, pytestconfig) == ["build/test_a.py", "render/tests_b.py"]
