"""The parts of a form.

Each part's `key` names a parameter of the form's move, which gets the answer as the type that it
is annotated with. An optional part that is left empty leaves the parameter at its default.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.cards.actions import ActionCall
from rules.message import Text
from rules.text import STORY_LIMIT

MAX_PARTS = 5


@dataclass(frozen=True, slots=True)
class Field:
    """Typed text, for a `str` or an `int`."""

    key: str
    label: Text
    default: str = ""
    hint: Text = ""
    """An example, shown until they type."""
    required: bool = True
    long: bool = True
    limit: int = STORY_LIMIT
    about: Text = ""
    """A line under the label."""


def number_field(
    key: str, label: Text, default: int | None = None, about: Text = "", required: bool = False
) -> Field:
    typed = "" if default is None else str(default)
    return Field(key, label, typed, required=required, long=False, limit=10, about=about)


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: Text
    about: Text = ""


@dataclass(frozen=True, slots=True)
class Pick:
    """One choice, for a `str` or an enum; or `several`, for a list of them.

    A few are radio buttons or checkboxes, and more are a menu. A form has no pages, so past a
    menu's length they type a name instead, which the move must then take as well as a value.
    With no choices it is left out.
    """

    key: str
    label: Text
    choices: Sequence[Choice]
    chosen: Collection[str] = ()
    required: bool = True
    several: bool = False
    about: Text = ""


@dataclass(frozen=True, slots=True)
class Checkbox:
    """For a `bool`."""

    key: str
    label: Text
    ticked: bool = False
    about: Text = ""


@dataclass(frozen=True, slots=True)
class Upload:
    """One file, for an `Uploaded`. Moves read no files, so a cog must `handle` the form."""

    key: str
    label: Text
    required: bool = True
    about: Text = ""


Part = Field | Pick | Checkbox | Upload


@dataclass(frozen=True, slots=True)
class Form:
    title: Text
    call: ActionCall
    parts: Sequence[Part]

    def __post_init__(self) -> None:
        if len(self.parts) > MAX_PARTS:
            raise ValueError(f"a form takes {MAX_PARTS} parts")
