"""What a drawn die is made of: a shape, its colours, and what is written on it."""

from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """What a roll made of a die. The value ends the emoji's name."""

    PLAIN = ""
    COUNTS = "hit"
    DROPPED = "out"
    CRITICAL = "crit"
    FUMBLE = "fumble"


class Tint(StrEnum):
    """A colour that sets a kind of dice apart. The value ends the emoji's name."""

    WINE = "wine"
    AMBER = "amber"
    SKY = "sky"
    VIOLET = "violet"


class Paint(NamedTuple):
    body: str
    facets: str
    rim: str
    ink: str


class Face(NamedTuple):
    sides: int
    paint: Paint
    number: str = ""
    symbols: tuple[str, ...] = ()
    struck: bool = False


# A pale die has a dark rim and a dark die a pale one, so that each shows in both themes.
IVORY = Paint("#fffdf6", "#ddd8cb", "#565a6e", "#14151f")
GHOST = Paint("#80848e20", "#80848e20", "#80848e", "#8f939e")
GREEN = Paint("#15854b", "#0e6a3b", "#3fc47e", "#ffffff")
GOLD = Paint("#ffd84a", "#f2b21c", "#a86f00", "#241600")
RED = Paint("#d92d35", "#ad1c27", "#ff7070", "#ffffff")
WINE = Paint("#7a1232", "#560a22", "#e0567c", "#ffffff")
AMBER = Paint("#ffb066", "#f08c32", "#a85400", "#241100")
SKY = Paint("#a9e0ff", "#72c0f0", "#2274ad", "#07202f")
VIOLET = Paint("#6c38c4", "#50259c", "#ab88f5", "#ffffff")
BLACK = Paint("#202128", "#101015", "#9296a6", "#ffffff")
COVER = Paint("#3b3591", "#262163", "#e3ae33", "#ffd84a")

MARK_PAINTS = {
    Mark.PLAIN: IVORY,
    Mark.COUNTS: GREEN,
    Mark.DROPPED: GHOST,
    Mark.CRITICAL: GOLD,
    Mark.FUMBLE: RED,
}
TINT_PAINTS = {Tint.WINE: WINE, Tint.AMBER: AMBER, Tint.SKY: SKY, Tint.VIOLET: VIOLET}
