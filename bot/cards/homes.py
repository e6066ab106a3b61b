"""The private panels that smaller cards open from, and lead back to."""

from dataclasses import replace
from enum import StrEnum

from bot.cards.actions import ActionCall
from bot.cards.card import Button, Card
from rules.engine.play import Play
from rules.message import _


class Home(StrEnum):
    """Each is the name of the view that draws it."""

    TURN = "panel"
    SHEET = "panel.sheet"
    GM = "panel.gm"
    HELP = "help"

    @property
    def call(self) -> ActionCall:
        return ActionCall(self.value, ())


def back_to_gm(play: Play) -> list[Button]:
    """For a panel of its own, which the GM's also opens."""
    return [Button(_("GM"), Home.GM.call)] if play.is_gm else []


def beneath(play: Play, home: Home, card: Card) -> Card:
    """A card that took its home's place. `Back`, or any move made on it, brings that back."""
    card = replace(card, controls=[*card.controls, Button(_("Back"), home.call)])
    return card.acting_as(play.actor.acting_as or "").as_panel(home.value)
