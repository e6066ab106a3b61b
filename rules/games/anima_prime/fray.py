"""What a conflict remembers about each combatant, besides their sheet."""

from typing import Any, Literal

from rules.engine.play import Play
from rules.model import Model
from rules.state.character import Character, Side
from rules.state.game_state import GameState
from rules.state.table import Table


class Haul(Model):
    """The dice kept from a maneuver. They can be re-picked or shared until the next action."""

    id: str
    strike: int = 0
    charge: int = 0
    banked: int = 0
    """The charge dice that fitted in the pool."""
    ways: tuple[tuple[int, int], ...] = ()
    team: str | None = None
    """Who led the combined maneuver that it is part of."""


class Effort(Model):
    turn_began: bool = False
    actions: int = 0
    extra_actions: int = 0
    haul: Haul | None = None
    gifts: tuple[str, ...] = ()
    """Who has given a die to their next maneuver."""
    feared: str | None = None
    glorious: bool = False

    @property
    def spent(self) -> bool:
        return self.actions > 0 and not self.extra_actions

    def for_a_new_round(self) -> "Effort":
        return Effort(gifts=self.gifts, feared=self.feared, glorious=self.glorious)


class Fray(GameState):
    kind: Literal["anima-prime.fray"] = "anima-prime.fray"

    efforts: dict[str, Effort] = {}
    team: str | None = None
    """Who leads a combined maneuver that allies may still join."""
    fallen: tuple[str, ...] = ()
    """Who left while defeated. Leaving gets them back on their feet, but not for this fight."""


_FRESH = Effort()


def fray(table: Table) -> Fray:
    return conflict.state.as_a(Fray) if (conflict := table.conflict) else Fray()


def effort(table: Table, who: Character) -> Effort:
    return fray(table).efforts.get(who.id, _FRESH)


def change_fray(play: Play, **changes: Any) -> None:
    play.change_conflict(state=fray(play.table).evolve(**changes))


def change_effort(play: Play, who: Character, **changes: Any) -> None:
    efforts = fray(play.table).efforts
    change_fray(play, efforts=efforts | {who.id: efforts.get(who.id, _FRESH).evolve(**changes)})


def allies(table: Table, who: Character) -> list[Character]:
    """The others who still stand on their side."""
    sides = (Side.FOE,) if who.side is Side.FOE else (Side.PARTY, Side.ALLY)
    return [other for other in table.standing(*sides) if other.id != who.id]


def leader(table: Table, who: Character) -> Character | None:
    """The ally whose combined maneuver they could join."""
    team = fray(table).team
    return next((ally for ally in allies(table, who) if ally.id == team), None) if team else None
