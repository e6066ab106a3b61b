"""The tracker with a system: `game:blades`."""

from dataclasses import replace
from typing import ClassVar

from rules.engine.play import Play
from rules.games.freeform import action_deck, initiative, rolling
from rules.games.freeform.conflict_state import Dealing
from rules.games.freeform.game import Freeform
from rules.games.freeform.tracked import sheet_of
from rules.message import _
from rules.state.character import Character
from rules.state.house_rules import HouseRule
from rules.systems import System


class WithSystem(Freeform):
    """A sheet's number rolls the system's way, and turns follow its initiative."""

    credit = _("Unofficial. The game's name is its owner's trademark; the manual has the credits.")

    def on_join(self, play: Play, who: Character) -> None:
        if self.names_next and not sheet_of(who).init:
            rolling.roll_hit_dice(play, who)
        else:
            super().on_join(play, who)


class WithActionDeck(WithSystem):
    """Everyone is dealt a card each round, and the highest goes first."""

    conflict_state = Dealing

    def on_start(self, play: Play) -> None:
        action_deck.shuffle(play)

    def on_round_start(self, play: Play) -> None:
        action_deck.prepare_round(play)
        initiative.roll_for_all(play)

    def on_close(self, play: Play) -> None:
        super().on_close(play)
        action_deck.turn_over(play)


def tracker_with(played: System) -> WithSystem:
    order = played.initiative
    first = "low" if order and order.lowest_first else "high"

    class Game(WithSystem):
        key = played.id
        title = played.title
        system = played
        names_next = order is None
        turn_order = replace(initiative.ORDER, default=first)
        house_rules: ClassVar[tuple[HouseRule, ...]] = (initiative.REROLL, turn_order)

    class Dealt(WithActionDeck, Game):
        house_rules = ()

    return Dealt() if order and order.cards else Game()
