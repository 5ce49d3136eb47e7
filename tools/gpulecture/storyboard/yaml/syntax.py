"""Parses YAML text, and says how to mend each line that YAML refuses."""

import re
from dataclasses import dataclass

import yaml

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.yaml.composing import MAX_DEPTH, Composer
from gpulecture.storyboard.yaml.nodes import Value

# Each mend parses the file again, so a large file gets fewer.
_MOST_REPARSED_CHARACTERS = 400_000
_TAB_WIDTHS = (2, 4, 8)
_INDENT = re.compile(r"^[ \t]*(?:-[ \t]+)*", re.MULTILINE)
_KEY_AND_VALUE = re.compile(r"(?P<key> *(?:- +)*[\w.-]+ *:\s+)(?P<value>\S(?:.*\S)?)\s*")


@dataclass(frozen=True)
class _Reading:
    root: Value | None
    problems: tuple[Problem, ...]


def parse(text: str, name: str, problems: list[Problem]) -> Value:
    """Adds to `problems` the mistakes that can be read past, and raises `InputError` for the others."""
    reading = _read_tabbed(text, name) if "\t" in "".join(_INDENT.findall(text)) else _read(text, name)
    if reading.root is None:
        raise InputError(*reading.problems)
    problems += reading.problems
    return reading.root


def _read_tabbed(text: str, name: str) -> _Reading:
    """YAML forbids tabs as indentation. They are accepted where every usual width that works agrees."""
    readings = [_read(_expand_tabs(text, width), name) for width in _TAB_WIDTHS]
    clean = [each for each in readings if all(problem.severity == "warning" for problem in each.problems)]
    if clean and all(reading == clean[0] for reading in clean):
        return clean[0]
    line = next(number for number, indent in enumerate(_INDENT.findall(text), 1) if "\t" in indent)
    tabs = Problem(Place(name, line), "Tabs leave the indentation unclear from here on. Indent with spaces.")
    shared = [problem for problem in readings[0].problems if all(problem in r.problems for r in readings)]
    return _Reading(None, (tabs, *shared))


def _expand_tabs(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def _read(text: str, name: str) -> _Reading:
    lines = text.split("\n")
    mended: dict[int, Problem] = {}
    while True:
        composer = Composer("\n".join(lines), name)
        try:
            return _Reading(composer.document(), (*mended.values(), *composer.problems))
        except InputError as error:
            return _Reading(None, (*mended.values(), *error.problems))
        except yaml.MarkedYAMLError as error:
            index = _faulty_line(error, lines)
            if index in mended:
                return _Reading(None, tuple(mended.values()))
            message, mend = _diagnose(lines[index], error)
            mended[index] = Problem(Place(name, index + 1), message)
            if mend is None or len(mended) * len(text) > _MOST_REPARSED_CHARACTERS:
                return _Reading(None, tuple(mended.values()))
            lines[index] = mend


def _faulty_line(error: yaml.MarkedYAMLError, lines: list[str]) -> int:
    """An open quote or bracket, or a key with no colon, is noticed only some lines later."""
    started_earlier = re.search("quoted|flow|simple key", error.context or "")
    mark = (error.context_mark if started_earlier else None) or error.problem_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    if not started_earlier and index and "mapping values" in (error.problem or ""):
        return index - bool(re.fullmatch(r" *(- +)*\w+:\S.*", lines[index - 1]))
    if not started_earlier and "block" in (error.context or ""):
        # A quote left open runs on to the next one, and the text after that is refused.
        for earlier in range(index - 1, -1, -1):
            if re.fullmatch(r""" *(- +)*[\w.-]+: +(["'])(?!.*\2).*""", lines[earlier]):
                quote = lines[earlier].split(":", 1)[1].strip()[0]
                closed = any(line.rstrip().endswith(quote) for line in lines[earlier + 1 : index])
                return index if closed else earlier
    return index


def _diagnose(line: str, error: yaml.MarkedYAMLError) -> tuple[str, str | None]:
    """The message, and the line as it was probably meant, with which reading can go on."""
    if "depth" in (error.problem or ""):
        return f"Values may be nested at most {MAX_DEPTH} deep.", None
    if tight := re.fullmatch(r"( *(?:- +)*[\w.-]+:)([^\s:].*)", line):
        return f"A colon needs a space after it. Write: {tight[1].strip()} {tight[2]}", " ".join(
            tight.groups()
        )
    if re.match(r" *([–—•]|-\w+:)", line):
        return "A list item starts with a plain hyphen and a space, `- `.", None
    pair = _KEY_AND_VALUE.fullmatch(line)
    value = pair["value"] if pair else ""
    if ("${" in value and (value[0] in "{[")) or (not pair and re.match(r" *- +[{\[].*\$\{", line)):
        return (
            'Inside `{ }` or `[ ]`, YAML reads the braces of `${...}` as its own. Quote it: "${...}".',
            None,
        )
    if pair and (cause := _why_quotes(value, error)):
        unclosed = value[0] in "\"'" and value.count(value[0]) == 1
        text = value[1:] if unclosed else re.sub(r'^[“"]([^"]*)[”"]$', r"\1", value)
        quoted = f"""'{text.replace("'", "''")}'""" if re.search(r'["\\]', text) else f'"{text}"'
        return f"{cause} Put the whole value in quotes: {pair['key'].strip()} {quoted}", pair["key"] + quoted
    if "flow" in (error.context or ""):
        return "A bracket opened here is not closed, or a comma is missing. Quote text that holds `:`.", None
    if ": " in line and not pair:
        return (
            "YAML reads `: ` as the end of a key. Put the whole text in quotes, or start it with `>`.",
            None,
        )
    if "simple key" in (error.context or ""):
        return "This line is not `key: value`. Add the colon, or indent it to continue the text above.", None
    return (
        f"YAML cannot read this line ({error.problem}). Line it up with the keys that it belongs with.",
        None,
    )


def _why_quotes(value: str, error: yaml.MarkedYAMLError) -> str | None:
    if value[0] in "\"'":
        if re.search("escape|hexa?decimal", error.problem or ""):
            return "In double quotes, YAML gives a backslash a meaning of its own."
        closed = re.fullmatch(r"""("(\\.|[^"\\])*"|'(''|[^'])*')(\s+#.*)?""", value)
        return None if closed else "The quote that opens this value does not close at its end."
    if re.match(r"[@`%*&!,]|[-?]\s|[|>]\s*[^\s\d#+-]|\[.*\]\s*[^\s#]", value):
        return f"YAML gives a leading `{value[0]}` a meaning of its own."
    if value[0] not in "{[" and re.search(r":(\s|$)", value.split(" #")[0]):
        return "YAML reads `: ` as the end of a key, even in a sentence or inside `${...}`."
    return None
