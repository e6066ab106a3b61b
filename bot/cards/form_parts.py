"""What several forms ask, and the types that take the answers."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import pydantic

from bot.cards.forms import Choice, Field, Pick, number_field
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves.character_lookup import find_some
from rules.state.character import MAX_ROUNDS, Character
from rules.state.scene import MAX_COMBATANTS
from rules.text import NAME_LIMIT

SHEET_LIMIT = 4000

Count = Annotated[int, pydantic.Field(ge=1, le=MAX_COMBATANTS)]
Rounds = Annotated[int, pydantic.Field(ge=1, le=MAX_ROUNDS)]
Amount = Annotated[int, pydantic.Field(ge=0, le=999)]


def short_field(
    key: str, label: Text, default: str = "", hint: Text = "", required: bool = False
) -> Field:
    return Field(key, label, default, hint, required, long=False, limit=NAME_LIMIT)


def name_field(default: str = "") -> Field:
    return short_field("name", _("Name"), default, required=True)


def count_field(about: Text = "") -> Field:
    return number_field("count", _("How many"), 1, about)


def choices_of(characters: Iterable[Character]) -> list[Choice]:
    return [Choice(who.id, who) for who in characters]


def who_pick(characters: Sequence[Character]) -> Pick:
    """For a `who: list[str]`."""
    if not characters:
        raise RuleError(_("There is nobody here for that yet."))
    return Pick("who", _("Who"), choices_of(characters), several=True)


def at_hand(play: Play) -> list[Character]:
    """Whom a GM may mean: the foes, seen or not, and then the party."""
    table = play.table
    lurking = [who for who in table.unseen() if who.channel is not None]
    others = [who for who in table.combatants() if not who.is_pc]
    return [*others, *lurking, *table.party_here()]


def picked(play: Play, who: list[str]) -> list[Character]:
    return find_some(play, as_typed(who))


def as_typed(who: list[str]) -> str:
    """A form's picks, for a move that reads a list of names."""
    return ",".join(who)


def net_change(harm: int | None, healing: int | None) -> int:
    """Negative for harm."""
    if (harm is None) == (healing is None):
        raise RuleError(_("Fill in one of the two numbers: the harm, or the healing."))
    return (healing or 0) - (harm or 0)
