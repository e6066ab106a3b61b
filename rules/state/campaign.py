"""A group's game on one server."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.dice.limits import MAX_NAME
from rules.model import AnyKind, Model
from rules.state.actor import Actor
from rules.state.clock import CLOCKS, Clock
from rules.state.counter import Counters
from rules.state.game_state import GameState
from rules.state.gms import Appointment, Gms, Offer
from rules.text import Name

MAX_MACROS = 100
MacroName = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME)]
MacroText = Annotated[str, StringConstraints(max_length=3000)]

RIGHTS = ("gm_users", "gm_roles", "channel_gms", "gm_offers")
"""The fields that say who is a GM. Neither undo nor an import restores them."""


class Campaign(Model):
    id: str
    guild: int
    name: Name
    game: str
    state: AnyKind[GameState]
    gm_users: tuple[int, ...] = ()
    gm_roles: tuple[int, ...] = ()
    channel_gms: tuple[Appointment, ...] = ()
    gm_offers: tuple[Offer, ...] = ()
    house_rules: dict[str, str] = {}
    macros: dict[MacroName, MacroText] = Field(default={}, max_length=MAX_MACROS)
    """Those that a GM has shared."""
    playing: dict[int, str] = {}
    """The character that each player chose with `/character use`."""
    clocks: tuple[Clock, ...] = Field(default=(), max_length=CLOCKS.most)
    counters: Counters = ()
    """The party's."""
    characters_made: int = 0
    act: int = 1
    archived: bool = False
    maker: str = ""
    """The `Actor.tag` of whoever made or imported it."""

    @property
    def appointments(self) -> list[Appointment]:
        users = [Appointment(id=id) for id in self.gm_users]
        roles = [Appointment(id=id, is_role=True) for id in self.gm_roles]
        return [*users, *roles, *self.channel_gms]

    @property
    def people(self) -> set[int]:
        """Every user who is a GM of any of it, or is party to an offer."""
        offers = {id for offer in self.gm_offers for id in (offer.by, offer.appointment.id)}
        return {*self.gm_users, *(one.id for one in self.channel_gms if not one.is_role), *offers}

    def clock(self, id: str | None) -> Clock | None:
        return next((clock for clock in self.clocks if clock.id == id), None)

    def gms(self, places: Collection[int] = ()) -> Gms:
        """The GMs of the whole campaign, and those named for any of these places."""
        named = [one for one in self.channel_gms if one.place in places]
        if not named:
            return Gms(self.gm_users, self.gm_roles)
        users = dict.fromkeys((*self.gm_users, *(one.id for one in named if not one.is_role)))
        roles = dict.fromkeys((*self.gm_roles, *(one.id for one in named if one.is_role)))
        return Gms(tuple(users), tuple(roles))

    def is_run_by(self, actor: Actor) -> bool:
        """Whether they are a GM of all of it. For play in a channel, ask `Table.is_run_by`."""
        return Gms(self.gm_users, self.gm_roles).include(actor)
