"""What a card's body is made of. A bare sentence is a block of ordinary text.

    Card(
        _("{who} hits {target}", who=mira, target=goblin),
        [
            Quote("I come in low."),
            Arithmetic(faces(20, [14])),
            Heading(_("Critical hit")),
            Row(bold(goblin), [Meter(3, 12)], about=_("bloodied")),
            Divider(),
            Beside(spaced("Alarm", Pips(1, 4)), _("Tick"), TICK(alarm.id)),
            Image(File("odds.png", png), _("The chance of each total")),
            Small(seal),
        ],
        portrait="https://example.com/mira.png",
    )

`Meter` and `Pips` are parts of a sentence, so they go anywhere in a line. `markdown` is every
block's form in plain text; a container also draws dividers, images and a line's button.
"""

from collections.abc import Sequence
from dataclasses import field
from typing import TypeAlias, cast, get_args

from bot.cards.actions import ActionCall
from bot.locales import Language
from bot.locales.media import escape
from rules.frozen import frozen
from rules.message import Text, dotted, joined, spaced

BAR_CELLS = 5
MOST_PIPS = 12
NO_BREAK = "\u00a0"
_BARS = ["▰" * filled + "▱" * (BAR_CELLS - filled) for filled in range(BAR_CELLS + 1)]


@frozen
class Meter:
    """`▰▰▰▱▱ Health 14/24`. It looks full or empty only when it is."""

    value: int
    most: int
    name: Text = ""
    unit: Text = ""
    """After the figures, as in `19/24 hp`."""

    @property
    def label(self) -> Text:
        value, most = self.value, self.most
        if 0 < value < most:
            filled = min(round(BAR_CELLS * value / most), BAR_CELLS - 1) or 1
        else:
            filled = BAR_CELLS if value > 0 else 0
        return joined(NO_BREAK, (_BARS[filled], self.name, _figures(value, most), self.unit))


@frozen
class Pips:
    """`●○○○ 1/4`, for a clock or a few boxes. Too many to count are a `Meter`."""

    value: int
    most: int
    name: Text = ""

    @property
    def label(self) -> Text:
        if self.most > MOST_PIPS:
            return Meter(self.value, self.most, self.name).label
        filled = min(max(self.value, 0), self.most)
        pips = "●" * filled + "○" * (self.most - filled)
        return joined(NO_BREAK, (pips, self.name, _figures(self.value, self.most)))


Gauge: TypeAlias = Meter | Pips


@frozen
class Heading:
    """Large, for a verdict. One line."""

    text: Text


@frozen
class Arithmetic:
    """How a result came about: its dice, and what was added to them."""

    text: Text


@frozen
class Small:
    text: Text


@frozen
class Quote:
    """Someone's own words, which may run over several lines."""

    text: Text


@frozen
class Fixed:
    """Lines in a fixed-width font."""

    text: Text


@frozen
class Row:
    """A combatant: the first meter is beside the name, and the rest is small print below."""

    name: Text
    meters: Sequence[Text] = ()
    about: Text = ""

    @property
    def text(self) -> Text:
        return dotted(spaced(self.name, *self.meters[:1]), *self.meters[1:], self.about)


@frozen
class Beside:
    """A line with its own button. For short lists: a message holds about ten."""

    text: Text
    button: Text
    call: ActionCall


@frozen
class Divider:
    """Left out at either end of a card, and after another."""


@frozen
class File:
    """As a block of its own, it is there to download.

    Only the answer to an interaction carries files. Sent late or elsewhere, a card goes without.
    """

    name: str
    """Letters, digits, dots, dashes and underscores, or Discord renames it."""
    data: bytes = field(repr=False)


@frozen
class Image:
    """As wide as the card. What it shows must be in the card's text too."""

    file: File
    about: Text
    """For a screen reader."""


class Kept:
    """A block that one message after another shows, and that is put into words only once."""

    __slots__ = ("block", "said")

    def __init__(self, block: "Block") -> None:
        self.block = block
        self.said: tuple[Language | None, str] = None, ""

    @property
    def text(self) -> Text:
        return text_of(self.block)


@frozen
class Marked:
    """A kept row after a sign, which comes and goes more often than the row changes."""

    sign: str
    row: Kept

    @property
    def block(self) -> Row:
        row = cast(Row, self.row.block)
        return Row(spaced(self.sign, row.name), row.meters, row.about)

    @property
    def text(self) -> Text:
        return self.block.text


Portrait: TypeAlias = str | File
"""An https address, which Discord fetches, or a small picture."""

Worded: TypeAlias = Heading | Arithmetic | Small | Quote | Fixed | Row | Beside | Kept | Marked
Layout: TypeAlias = Worded | Divider | File | Image
Block: TypeAlias = Layout | Text


# A set of types is several times quicker to ask than `isinstance`, and every line is asked.
UPLOADS = frozenset({File, Image})
_LAYOUTS = frozenset(get_args(Layout))
_MARGINS: dict[type, str] = {Heading: "## ", Small: "-# ", Arithmetic: "", Beside: ""}


def text_of(block: Block) -> Text:
    return getattr(block, "text", "") if type(block) in _LAYOUTS else cast(Text, block)


def markdown(block: Block, language: Language) -> str:
    """Blank if the block has nothing to say."""
    if type(block) is Kept:
        if (said := block.said)[0] is not language:
            said = block.said = language, markdown(block.block, language)
        return said[1]
    if (kind := type(block)) not in _LAYOUTS:
        return language.markdown(cast(Text, block))
    if type(block) is Row:
        return _row(block, language)
    if type(block) is Marked:
        return f"{block.sign} {markdown(block.row, language)}"
    if not (text := getattr(block, "text", "")) and text == "":
        return ""
    if kind is Quote:
        return "\n".join(f"> {escape(line)}" for line in language.plain(text).splitlines())
    if kind is Fixed:
        return "```\n" + language.plain(text).replace("`", "ˋ") + "\n```"
    return _MARGINS[kind] + language.markdown(text)


def _figures(value: int, most: int) -> str:
    return f"{value}/{most}".replace("-", "−")


def _row(row: Row, language: Language) -> str:
    if not row.meters:
        return language.markdown(dotted(row.name, row.about))
    first, *others = row.meters
    line = f"{language.markdown(row.name)} {language.markdown(first)}"
    below = language.markdown(dotted(*others, row.about) if others else row.about)
    return f"{line}\n-# {below}" if below else line
