"""What a Flagstone conflict remembers."""

from typing import Any, Literal

from rules.engine.play import Play
from rules.games.flagstone.house_rules import die_of
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.stats import Attribute
from rules.message import LabelledEnum, _
from rules.model import Model
from rules.state.character import Character, Side
from rules.state.game_state import GameState
from rules.state.table import Table
from rules.state.upgrades import Fields, from_schema_1

TIMING_BONUS = 10


class Advantage(LabelledEnum):
    NOBODY = "nobody", _("Nobody")
    PARTY = "party", _("Party")
    FOES = "foes", _("Foes")

    def favours(self, who: Character) -> bool:
        return self is (Advantage.FOES if who.side is Side.FOE else Advantage.PARTY)


class Initiative(Model):
    attribute: Attribute
    range: Rank
    faces: tuple[int, int]
    sides: int
    """Of the Range die."""
    bonus: int = 0
    advantage: bool = False
    casting: int = 0
    """The casting time of the Art that they open with."""
    lot: str = ""
    """Breaks the last tie, as a roll-off would."""
    affords: int = 0
    """How many actions their Breath was good for when they rolled."""

    @property
    def later(self) -> int:
        return sum(self.faces) + self.bonus

    @property
    def first(self) -> int:
        return self.later + TIMING_BONUS * self.advantage

    @property
    def temporary_breath(self) -> int:
        return max(0, self.first - 20) // 4 if self.advantage else 0

    def place(self, opening: bool) -> tuple[int, bool, int, str]:
        """Highest goes first."""
        count = self.first - self.casting if opening else self.later
        return count, opening and self.advantage, self.range, self.lot


class Fight(GameState):
    kind: Literal["flagstone.fight"] = "flagstone.fight"

    opening_round: int | None = None
    """The round in which initiative was rolled."""
    call: str = ""
    """The id of that call for initiative, whose card still lets a latecomer in."""
    walk_in: bool = False
    """No player was seated at the call, so nobody knows how many will answer it."""
    advantage: Advantage = Advantage.NOBODY
    initiative: dict[str, Initiative] = {}
    actions: dict[str, int] = {}
    """By character: how many this round."""
    attacks: dict[str, int] = {}
    """By character: how many this turn."""
    turn_used: bool = False
    """Whoever has the turn has acted in it."""

    def numbers(self) -> dict[str, int | str]:
        return {}


@from_schema_1("flagstone.fight")
def _range_die(fields: Fields) -> None:
    rolls = fields.get("initiative")
    for roll in rolls.values() if isinstance(rolls, dict) else ():
        match roll:
            case {"range": int(rank)} if rank in tuple(Rank):
                roll["sides"] = die_of({}, Rank(rank))


def fight_of(table: Table) -> Fight:
    return table.conflict.state.as_a(Fight) if table.conflict else Fight()


def in_opening_round(table: Table) -> bool:
    return table.conflict is not None and fight_of(table).opening_round == table.conflict.round


def opens_with(table: Table, who: Character) -> Attribute | None:
    """The attribute that must govern their next action, if it is their first."""
    fight = fight_of(table)
    roll = fight.initiative.get(who.id)
    first = in_opening_round(table) and who.id not in fight.actions
    return roll.attribute if roll and first and who.is_pc else None


def has_the_turn(table: Table, who: Character) -> bool:
    return table.conflict is not None and table.conflict.turn == who.id


def change_fight(play: Play, **changes: Any) -> None:
    play.change_conflict(state=fight_of(play.table).evolve(**changes))
