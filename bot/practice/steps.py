"""The play language: one line of text to one step. `docs/practice.md` is its manual."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bot.practice.errors import MalformedPlayError, PlayError

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}


@dataclass(frozen=True)
class Act:
    """Something that a person does in their Discord app."""

    who: str
    where: str | None
    verb: Literal["command", "suggest", "press", "submit", "say", "apps"]
    text: str


@dataclass(frozen=True)
class QueueDice:
    faces: list[int]


@dataclass(frozen=True)
class Expect:
    text: str
    present: bool


@dataclass(frozen=True)
class Restart:
    pass


@dataclass(frozen=True)
class Wait:
    seconds: int


@dataclass(frozen=True)
class Arrange:
    """A change to the server that the bot has no part in."""

    what: str
    name: str
    detail: str = ""


Step = Act | QueueDice | Expect | Restart | Wait | Arrange


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    step: Step


_NAME = r"(\w[\w.'-]{0,31})"
_ACTOR = rf"{_NAME}(?:\s+in\s+([^:]+?))?\s*:\s*"
_GRAMMAR: dict[str, Callable[..., Step]] = {
    r"restart": Restart,
    r"dice\s*:([\s,]*(?:\d{1,9}(?:[\s,]+|$))+)": lambda faces: QueueDice(
        [int(face) for face in re.findall(r"\d+", faces)]
    ),
    r"expect(\s+not)?\s*:\s*(.+)": lambda negated, text: Expect(text, present=not negated),
    rf"wait\s*:?\s*(\d{{1,4}})\s*({'|'.join(SECONDS)})s?": lambda count, unit: Wait(
        int(count) * SECONDS[unit.casefold()]
    ),
    rf"{_NAME}\s+(closes|opens)\s+dms": lambda who, verb: Arrange(verb.casefold(), who),
    rf"{_NAME}\s+leaves": lambda who: Arrange("leaves", who),
    r"(forum|archive)\s+(?!in\s)([^:]+)": lambda what, name: Arrange(what.casefold(), name),
    r"(role|private|category|nickname|language)\s+(?!in\s)([^:]+?)\s*:\s*(.+)": (
        lambda what, *rest: Arrange(what.casefold(), *rest)
    ),
    _ACTOR + r"/(.+)": lambda who, where, text: Act(who, where, "command", text),
    _ACTOR + r"suggest\s*/(.+)": lambda who, where, text: Act(who, where, "suggest", text),
    _ACTOR + r"\[\s*(\S.*)\]": lambda who, where, text: Act(who, where, "press", text),
    _ACTOR + r"\{(.*)\}": lambda who, where, text: Act(who, where, "submit", text),
    _ACTOR + r'["“](.+)["”]': lambda who, where, text: Act(who, where, "say", text),
    _ACTOR + r"(\(.+\).*)": lambda who, where, text: Act(who, where, "apps", text),
}
_INVISIBLE = "\ufeff\u200b"


def read_play(play: str) -> list[Line]:
    """Every step of a play, so that a slip on its last line is reported before the first runs."""
    # Not splitlines(): that also breaks at separators which may be part of a typed value.
    lines = (read_line(text, number) for number, text in enumerate(re.split(r"\r\n?|\n", play), 1))
    return [line for line in lines if line]


def read_line(text: str, number: int) -> Line | None:
    """The step on a line, or None for a blank line or a comment."""
    text = text.strip().strip(_INVISIBLE).strip()
    if not text or text.startswith("#"):
        return None
    for pattern, build in _GRAMMAR.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return Line(number, squeeze(text), build(*found.groups()))
    with on_line(number):
        raise MalformedPlayError(
            f"{text[:80]!r} is not a step. Steps look like 'ana: /roll dice:2d6', 'ana: [Button]', "
            "'ana: {field: value}', 'dice: 3,5', 'expect: text', 'wait 3 days' or 'restart'."
        )


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except PlayError as error:
        error.line = number
        raise


def squeeze(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which typed names are compared."""
    return squeeze(text).casefold()


def split_values(text: str, names: dict[str, str], separator: str) -> dict[str, str]:
    """Read `name: value name: value`, where a value runs up to the next name not yet used.

    `names` maps each spelling to its key. Text ahead of any name goes to the first key, as it
    does in Discord.
    """
    keys = list(dict.fromkeys(names.values()))
    spellings = sorted(names, key=len, reverse=True)
    choices = "|".join("(" + r"\s+".join(map(re.escape, name.split())) + ")" for name in spellings)
    marks = re.finditer(rf"(?:^\s*|{separator})(?:{choices})\s*:", text, re.I) if names else ()
    values: dict[str, str] = {}
    key, start = "", 0
    for mark in marks:
        following = names[spellings[(mark.lastindex or 1) - 1]]
        if following != key and following not in values:
            values[key] = text[start : mark.start()].strip()
            key, start = following, mark.end()
    values[key] = text[start:].strip()
    if unnamed := values.pop(""):
        if not keys or keys[0] in values or re.match(r"[^\W\d][\w-]*:", unnamed):
            known = ", ".join(keys) or "nothing"
            raise MalformedPlayError(f"{unnamed[:80]!r} has no place here. This takes: {known}.")
        values = {keys[0]: unnamed, **values}
    return values
