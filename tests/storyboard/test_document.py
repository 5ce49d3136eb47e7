"""YAML as people type and save it."""

import pytest

from gpulecture.storyboard.yaml.nodes import Items, Scalar
from gpulecture.storyboard.yaml.reader import Reader

CLEAN = "title: Café\nbeats:\n  - say: 5 µs is long.\n    show: wait\n  - say: Done.\n"
MEANING = {"title": "Café", "beats": [{"say": "5 µs is long.", "show": "wait"}, {"say": "Done."}]}


def plain(value):
    if value is None or isinstance(value, Scalar):
        return value and value.text
    if isinstance(value, Items):
        return [plain(item) for item in value.items]
    return {key: plain(entry) for key, entry in value.entries.items()}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "file.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        reader = Reader()
        return reader.file(path), reader

    return read


SAVED = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "two marks": ("\ufeff" + CLEAN).encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "padded with zeros": CLEAN + "\0" * 200,
    "tabs for two spaces": CLEAN.replace("  ", "\t"),
    "a tab, then spaces": CLEAN.replace("\n  ", "\n\t"),
    "tabs after colons": CLEAN.replace(": ", ":\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": CLEAN.replace("show", "\u200bshow"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "curly quotes": CLEAN.replace("Done.", "“Done.”"),
    "a Markdown fence": f"```yaml\n{CLEAN}```\n",
    "document marks": CLEAN + "...\n---\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_reads_alike(read, content):
    value, reader = read(content)
    assert (plain(value), reader.problems) == (MEANING, [])
    assert value.entries["beats"].items[1].place.line == value.place.line + 4


def test_windows_1252_is_read_with_a_warning(read):
    value, reader = read(CLEAN.encode("cp1252"))
    assert plain(value) == MEANING
    assert [(each.severity, each.place.line) for each in reader.problems] == [("warning", 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("words", ["Ãcene", "→ ∈ ≪", "שלום", "Привет", "日本語のテキスト", "😀", "5 µs"])
def test_no_script_is_taken_for_another_encoding(read, encoding, words):
    value, reader = read(f"title: {words}\ngpu: b200\n".encode(encoding))
    assert (plain(value), reader.problems) == ({"title": words, "gpu": "b200"}, [])


def test_the_encoding_is_judged_by_the_whole_file(read):
    value, _ = read(("# padding\n" * 30_000 + "title: Café\n\x1a").encode("cp1252"))
    assert plain(value) == {"title": "Café"}


@pytest.mark.parametrize("typed", ["3.35e12", "1:30", "no", "1.10", "0x10", "null", "2024-01-02", "007"])
def test_scalars_stay_as_typed(read, typed):
    assert plain(read(f"value: {typed}")[0]) == {"value": typed}


def test_aliases_and_merges_are_followed(read):
    value, _ = read("a: &base {x: 1, y: 2}\nb:\n  y: 3\n  <<: *base\nc: *base")
    assert plain(value) == {"a": {"x": "1", "y": "2"}, "b": {"x": "1", "y": "3"}, "c": {"x": "1", "y": "2"}}


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("- say: One\n  show: a\n  say: Two", 3, "lines 1 and 3"),
        ("a: 1\ncolor: #76B900", 2, '"#76B900"'),
        ("a: 1\ntitle: Intro: the GPU", 2, 'title: "Intro: the GPU"'),
        ("title: “Intro: the GPU”", 1, 'title: "Intro: the GPU"'),
        ("say: Look at this:\nshow: a", 1, 'say: "Look at this:"'),
        ("sizes: [16,896]", 1, "comma splits `16,896`"),
        ("with: {n: 16,896}", 1, "comma splits `16,896`"),
        ("a: {title: Threads, warps}", 1, "comma ends the value"),
        ('- say: ${a if b else "x: y"}', 1, """say: '${a if b else "x: y"}'"""),
        ("a: 1\nwith: {n: ${gpu.sms}}", 2, 'Quote it: "${...}"'),
        ("- {say: We have ${gpu.sms}.}", 1, 'Quote it: "${...}"'),
        ('say: "Fast" is relative', 1, """'"Fast" is relative'"""),
        ('say: "Open\nshow: a', 1, "does not close"),
        ('say: "Open\nshow: a\nat: "word"', 1, "does not close"),
        ("say: 'It's fast'", 1, "does not close"),
        ("say: `add` is a kernel", 1, "leading ```"),
        ("say: *very* fast", 1, "quotes"),
        ("say: !important words", 1, "tag"),
        ("say: &more words", 1, "anchor"),
        ("a: !!python/name:len ''", 1, "tag"),
        ("title:GPUs\ngpu: b200", 1, "title: GPUs"),
        ("gpu: b200\ntitle:GPUs\na: 1", 2, "title: GPUs"),
        ("a:\n  - x: 1\n   y: 2", 3, "Line it up"),
        ("a:\n  x: 1\n    y: 2", 3, "Line it up"),
        ("a: [1, 2\nb: 3", 1, "not closed"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("a: 1\nb: \x1b[31m", 2, "U+001B"),
        ('a: "\\e[31m"', 1, "U+001B"),
        ('a: "C:\\users"', 1, "a: 'C:\\users'"),
        ("a:\n\tb:\n    c: 1", 2, "Indent with spaces"),
        ("a: é\n".encode() + b"b: \xe9", 2, "Save the file as UTF-8"),
        ("a: é\n".encode() + b"b: caf\xe9 noir\nc: 1\n", 2, "Save the file as UTF-8"),
        (b"{\\rtf1 a: 1}", None, "plain text"),
    ],
)
def test_a_mistake_gets_its_line_and_its_mend(read, content, line, words):
    first = read(content)[1].problems[0]
    assert first.place.line == line
    assert words in first.message


def test_several_syntax_mistakes_are_reported_together(read):
    value, reader = read("a: x: y\nb: fine\nc: @home\nb: again\n")
    assert sorted(each.place.line for each in reader.problems) == [1, 3, 4]
    assert plain(value) == {"a": "x: y", "b": "fine", "c": "@home"}


@pytest.mark.parametrize(
    ("typed", "severities"),
    [
        ("Thread #3 waits", ["error"]),
        ("Count the # of threads", ["warning"]),
        ("It waits. # a comment", []),
        ("A title  # a comment", []),
        ('"Thread #3 waits"', []),
        ("C# is a language", []),
    ],
)
def test_prose_cut_at_a_hash_is_reported(read, typed, severities):
    value, reader = read(f"say: {typed}")
    reader.prose(value.entries["say"], "`say`")
    assert [each.severity for each in reader.problems] == severities
    assert all(f'"{typed}"' in each.message for each in reader.problems)


def repeated_aliases():
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x]"]
    lines += [f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 8)}]" for level in range(1, 12)]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("# filler\n" * 120_000, "at most 1,000,000 bytes"),
        ("[" * 5000 + "]" * 5000, "nested at most"),
        (repeated_aliases(), "aliases included"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 30}]", "aliases included"),
        ("a: &a [*a]", "needs a finished"),
    ],
    ids=["size", "nesting", "aliases", "long alias", "cycle"],
)
def test_limits(read, content, words):
    value, reader = read(content)
    assert value is None
    assert words in reader.problems[0].message


def test_keys_are_matched_in_any_case_and_never_ignored(read):
    value, reader = read("Say: a\nshwo: b\nSAY: c\nOn-Chip: d")
    fields = reader.table(value, "a beat", ("say", "show", "on_chip", "at"), required=("show", "at"))
    assert {key: entry.text for key, entry in fields.items()} == {"say": "a", "on_chip": "d"}
    unknown, twice, missing = (each.message for each in reader.problems)
    assert "Did you mean `show`?" in unknown
    assert "lines 1 and 3" in twice
    assert "`at:` is missing" in missing
