"""A sentence as data: an English template with typed arguments, put into words at the edge.

A template is plain text with `{name}` placeholders, `**bold**` and backticks. An argument's type
decides how it is escaped, translated and erased. A bare `str` is shown as it stands, so it is for
what people typed, and never for words of ours.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from enum import StrEnum
from typing import Literal, Protocol, Self, SupportsFloat, TypeAlias

from rules.frozen import frozen


@frozen
class Message:
    id: str
    """The English template."""
    args: Mapping[str, Text] = field(hash=False)
    plural: str = ""
    """The English template for a `count` other than one."""


@frozen
class Person:
    user: int
    name: str


@frozen
class CharacterName:
    character: str
    name: str
    player: int | None = field(default=None, compare=False)
    """Whose erasure takes the name away."""


@frozen
class Mention:
    """Discord fills in the name. It notifies nobody unless the card says so."""

    kind: Literal["user", "role", "channel"]
    id: int


@frozen
class Moment:
    at: float


@frozen
class Number:
    value: float
    form: Literal["signed", "decimal", "fixed", "percent"]
    places: int = 0


Sides: TypeAlias = int | Literal["F"]
"""A Fate die is "F", and its faces are -1, 0 and 1."""
Mark: TypeAlias = Literal[
    "exploded", "success", "double", "failure", "critical", "fumble", "dropped", "imploded"
]


@frozen
class Die:
    sides: Sides
    face: int | None
    """None while it is covered."""
    counts: bool = False
    mark: Literal["", "dropped", "critical", "fumble"] = ""
    kind: str = ""
    """The id of what sets it apart in its roll, such as "hunger", which may give it a colour."""
    symbols: tuple[str, ...] | None = None
    """The ids of what a narrative die shows."""
    text: Text = ""
    """What it reads, if that is not its number."""


@frozen
class Thrown:
    """The dice of one pool in a roll's arithmetic. However many, they are one node."""

    sides: Sides
    faces: tuple[int, ...]
    """One that compounded or was clamped may be no face of the die."""
    marks: tuple[tuple[Mark, tuple[int, ...]], ...] = ()
    """Each mark, innermost first, with the places of the dice that bear it."""
    earlier: tuple[tuple[int, str], ...] = ()
    """The place of each die that was rerolled, with what it showed before, such as "1→"."""


@frozen
class Styled:
    style: Literal["bold", "italic", "struck", "dropped", "code", "spoiler", "capital", "undrawn"]
    text: Text


@frozen
class Joined:
    between: str
    parts: tuple[Text, ...]


@frozen
class Listed:
    last: Literal["and", "or"]
    parts: tuple[Text, ...]


class Labelled(Protocol):
    """Whatever has a name to show, such as a character or an outcome, can be an argument."""

    @property
    def label(self) -> Text: ...


Node: TypeAlias = (
    Message
    | Person
    | CharacterName
    | Mention
    | Moment
    | Number
    | Die
    | Thrown
    | Styled
    | Joined
    | Listed
)
Text: TypeAlias = str | int | Node | Labelled


class LabelledEnum(StrEnum):
    """Members are `NAME = "id", _("Words")`. The id is stored, and the words are shown."""

    label: Message

    def __new__(cls, id: str, label: Message) -> Self:
        member = str.__new__(cls, id)
        member._value_, member.label = id, label
        return member


def _(id: str, /, **args: Text) -> Message:
    for name, arg in args.items():
        args[name] = getattr(arg, "label", arg)
    return Message(id, args)


def ngettext(one: str, many: str, count: int, /, **args: Text) -> Message:
    """Either template can use `{count}`."""
    for name, arg in args.items():
        args[name] = getattr(arg, "label", arg)
    args["count"] = count
    return Message(one, args, many)


def joined(between: str, parts: Iterable[Text]) -> Text:
    """Blank parts are left out. `between` is punctuation, never a word."""
    kept = []
    for part in parts:
        if part or part != "":  # Comparing a node takes far longer than finding it true.
            kept.append(getattr(part, "label", part))
    return Joined(between, tuple(kept)) if len(kept) > 1 else kept[0] if kept else ""


def dotted(*parts: Text) -> Text:
    return joined(" · ", parts)


def spaced(*parts: Text) -> Text:
    return joined(" ", parts)


def listed(parts: Iterable[Text], last: Literal["and", "or"] = "and") -> Text:
    kept = tuple([_named(part) for part in parts if part != ""])
    return Listed(last, kept) if len(kept) > 1 else kept[0] if kept else ""


def first_few(parts: Sequence[Text], most: int) -> list[Text]:
    """The first `most`, and a count of any others."""
    more = [_("{count} more", count=len(parts) - most)] if len(parts) > most else []
    return [*parts[:most], *more]


def abridged(parts: Sequence[Text], most: int, last: Literal["and", "or"] = "and") -> Text:
    """As `listed`, with a count of those past the first `most`."""
    return listed(first_few(parts, most), last)


def bold(text: Text) -> Styled:
    return Styled("bold", _named(text))


def italic(text: Text) -> Styled:
    return Styled("italic", _named(text))


def struck(text: Text) -> Styled:
    return Styled("struck", _named(text))


def code(text: Text) -> Styled:
    return Styled("code", _named(text))


def spoiler(text: Text) -> Styled:
    return Styled("spoiler", _named(text))


def capital(text: Text) -> Styled:
    """With a capital first letter, to start a sentence or stand alone."""
    return Styled("capital", _named(text))


def undrawn(text: Text) -> Styled:
    """With its dice as numbers, even where they could be pictures."""
    return Styled("undrawn", _named(text))


def signed(number: int) -> Number:
    return Number(float(number), "signed")


def decimal(number: SupportsFloat, places: int = 0) -> Number:
    """With its thousands grouped, and no trailing zeros."""
    return Number(float(number), "decimal", places)


def fixed(number: SupportsFloat, places: int) -> Number:
    """As `decimal`, with its trailing zeros."""
    return Number(float(number), "fixed", places)


def percent(chance: SupportsFloat, places: int = 0) -> Number:
    """Never shown as certainty, either way, unless it is certain."""
    return Number(float(chance), "percent", places)


def faces(sides: int, rolled: Iterable[int], counts: Callable[[int], bool] | None = None) -> Text:
    return joined(" ", [Die(sides, face, bool(counts and counts(face))) for face in rolled])


def _named(text: Text) -> Text:
    return getattr(text, "label", text)
