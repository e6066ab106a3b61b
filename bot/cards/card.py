"""The parts of a message."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from enum import Enum, IntEnum, StrEnum
from typing import Any

from bot.cards.actions import ONCE, ActionCall
from bot.cards.blocks import Beside, Block, File, Image, Portrait, Quote
from bot.locales import ENGLISH
from rules.frozen import frozen
from rules.message import Joined, Mention, Text, bold, dotted, spaced


class Tone(Enum):
    """One scheme for every game. The symbol says what the colour says."""

    PLAIN = ("", 0x8A8F98)
    ROLL = ("🎲", 0x8A8F98)
    GREAT = ("🌟", 0xF1C40F)
    GOOD = ("✅", 0x2ECC71)
    MIXED = ("⚠️", 0xE67E22)
    BAD = ("❌", 0xE74C3C)
    DIRE = ("💀", 0x8E1B1B)
    HIDDEN = ("🔒", 0x9B59B6)
    WAIT = ("⏳", 0x5865F2)

    def __init__(self, symbol: str, colour: int) -> None:
        self.symbol = symbol
        self.colour = colour


class Kind(StrEnum):
    """What form a card's message takes."""

    BOX = "box"
    """A container with an accent colour."""
    ROLL = "roll"
    """A plain roll: a line of text, which can be searched for and read in a reply."""
    NOTICE = "notice"
    """Text, as a container's push notification is empty. A card's `ping` makes it one."""
    REVEAL = "reveal"
    """A container with a large title, for what the table has waited on. It stays one if it
    pings, and a line of text follows to do that."""


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    DANGER = 4


Rendered = tuple[object, dict[str, Any]] | None
"""The renderer's own: whom it last rendered a control for, and how. A board reuses its controls."""


@frozen
class Button:
    """Labels are plain text, and are cut to fit."""

    label: Text
    call: ActionCall
    style: Style = Style.PLAIN
    rendered: Rendered = field(default=None, init=False, repr=False, compare=False)


@frozen
class Option:
    label: Text
    call: ActionCall
    about: Text = ""
    brief: Text = ""
    """What follows the label when `one_of` makes it a button, which has no room for `about`."""


@frozen
class Menu:
    """Paged if it is long, and left out if it is empty."""

    placeholder: Text
    options: Sequence[Option]
    rendered: Rendered = field(default=None, init=False, repr=False, compare=False)


Control = Button | Menu

_PHONE_LABEL = 40


def one_of(
    placeholder: Text, options: Sequence[Option], style: Style = Style.PLAIN
) -> list[Control]:
    """Buttons while they are few and short, which saves a tap."""
    buttons = [Button(dotted(one.label, one.brief), one.call, style) for one in options]
    if len(buttons) > 5 or any(
        len(ENGLISH.plain(button.label)) > _PHONE_LABEL for button in buttons
    ):
        return [Menu(placeholder, options)]
    return [*buttons]


def buttons_first(controls: Sequence[Control]) -> list[Control]:
    """So that they share a row."""
    return sorted(controls, key=lambda control: isinstance(control, Menu))


@frozen
class Ping:
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)

    @property
    def label(self) -> Text:
        users = (Mention("user", id) for id in self.users)
        return spaced(*users, *(Mention("role", id) for id in self.roles))


@frozen
class Card:
    """The result first, then the arithmetic, then the next step.

    Blank lines are dropped. The title is set in bold, and
    should stand alone, as it (or else the first line) is what the log keeps.
    """

    title: Text = ""
    lines: Sequence[Block] = ()
    tone: Tone = Tone.PLAIN
    controls: Sequence[Control] = ()
    ping: Ping = Ping()
    private: bool = False
    dm: int | None = None
    """Sent to this user, instead of the table."""
    peek: str = ""
    """A secret whose faces are added as it is sent. Only for private cards and DMs."""
    replaces: str = ""
    """A DM replaces the earlier one that had the same key here."""
    updates: str = ""
    """The id of the prompt that this shows. Its message is redrawn whenever that changes."""
    offers: str = ""
    """The key of what its controls are for. They follow the table, and its text stays."""
    story: str = ""
    """The narration among its lines."""
    log: Text | None = None
    """What the log keeps instead of the title; blank for nothing."""
    settled: Block = ""
    """What a prompt's card shrinks to once answered. A wait's default is its title."""
    portrait: Portrait = ""
    """Beside the title. Only a container has room for one."""
    kind: Kind = Kind.BOX
    place: Text = ""
    """Where a notice comes from. By default, the conflict and its round."""

    @property
    def heading(self) -> Text:
        if not self.title:
            return ""
        symbol, title = self.tone.symbol, bold(self.title)
        return Joined(" ", (symbol, title)) if symbol else title

    @property
    def all_controls(self) -> Sequence[Control]:
        """With the buttons that are beside its lines."""
        if Beside not in map(type, self.lines):
            return self.controls
        beside = [Button(b.button, b.call) for b in self.lines if type(b) is Beside]
        return [*beside, *self.controls]

    def without_controls(self) -> "Card":
        lines = [block.text if isinstance(block, Beside) else block for block in self.lines]
        return replace(self, lines=lines, controls=())

    def without_pictures(self) -> "Card":
        """Without those that would have to be uploaded."""
        lines = [block for block in self.lines if not isinstance(block, Image)]
        portrait = "" if isinstance(self.portrait, File) else self.portrait
        return replace(self, lines=lines, portrait=portrait)

    def acting_as(self, character: str) -> "Card":
        """The same card, with every control acting for one character."""
        return self.with_calls(lambda call: call.as_(character))

    def narrated(self, story: str) -> "Card":
        """The same card, with a player's words set apart under its title."""
        if not story:
            return self
        if not (self.title and any(self.lines)):
            return replace(self, lines=[*self.lines, Quote(story)], story=story)
        return replace(self, lines=[Quote(story), *self.lines], story=story)

    def as_panel(self, view: str) -> "Card":
        """A private card for reuse, which that view redraws after each move made on it."""
        return self.with_calls(lambda call: call.on(view))

    def as_question(self) -> "Card":
        """A private card that its first answer spends, unless it is a panel already."""
        return self.as_panel(ONCE)

    def saying(self, story: str) -> "Card":
        """A question that an action asks first: whatever is pressed keeps its narration."""
        return self.with_calls(lambda call: replace(call, says=story)) if story else self

    def with_calls(self, change: Callable[[ActionCall], ActionCall]) -> "Card":
        controls = [
            Button(c.label, change(c.call), c.style)
            if isinstance(c, Button)
            else Menu(c.placeholder, [Option(o.label, change(o.call), o.about) for o in c.options])
            for c in self.controls
        ]
        lines = [
            replace(b, call=change(b.call)) if isinstance(b, Beside) else b for b in self.lines
        ]
        return replace(self, lines=lines, controls=controls)
