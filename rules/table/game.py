"""What a game tells the shared moves. Its own moves are plain functions in its package."""

from typing import ClassVar

from rules import dice
from rules.errors import RuleError
from rules.table.character import Character
from rules.table.goal import Goal
from rules.table.house_rules import HouseRule
from rules.table.ledger import Blank, Ledger, Sheet
from rules.table.moves import effects, goals
from rules.table.moves.calls import Call
from rules.table.play import Play
from rules.table.prompt import Prompt
from rules.table.table import Table
from rules.text import pick


class Game:
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str] = ""

    sheet: ClassVar[type[Sheet]]
    foe_sheet: ClassVar[type[Sheet]]
    conflict_state: ClassVar[type[Ledger]] = Blank
    scene_state: ClassVar[type[Ledger]] = Blank
    campaign_state: ClassVar[type[Ledger]] = Blank
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()

    round_name: ClassVar[str] = "Round"
    takes_turns: ClassVar[bool] = False
    """Otherwise everyone acts in any order, and the GM ends each round."""
    names_next: ClassVar[bool] = False
    """Whoever ends their turn may say who follows."""
    rolls_any_dice: ClassVar[bool] = False
    """Its basic roll is notation, so a call may name a macro and say what succeeds."""
    fate_outside_conflicts: ClassVar[bool] = False

    # Questions

    def is_out(self, who: Character) -> bool:
        """Still on the board, but beaten: takes no turns and is no target."""
        return False

    def is_scenery(self, who: Character) -> bool:
        """Takes turns among the foes but cannot be beaten, so the fight is won without it."""
        return False

    def is_finished(self, who: Character) -> bool:
        """A player character at the end of their rope is offered the three retirement options."""
        return False

    def may_exit(self, who: Character) -> bool:
        return True

    def rolls(self, who: Character) -> list[str]:
        """What `basic_roll` can be asked for, to suggest as people type."""
        return []

    # Rolls that shared moves ask for

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> str:
        """Make the game's basic roll, and sum it up in a line of plain text, result first.

        `what` is as typed and may be blank: a skill, say, or a number in its place.
        """
        total = dice.total(what or "d20", play.dice)
        return f"{total} on {what or 'd20'}" + ("" if against is None else f" against {against}")

    def called_roll(self, play: Play, who: Character, what: str, call: Call) -> str:
        """The basic roll, in answer to a GM's call."""
        return self.basic_roll(play, who, what, call.against)

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        """Roll for a goal. A game that judges goals itself calls `goals.achieve`."""
        what = skill or ("" if dice is None else str(dice))
        goals.ask_verdict(play, who, goal, self.basic_roll(play, who, what, None))

    def weaken(self, play: Play, who: Character, by: int) -> str:
        """Make someone easier to beat (harder, if negative), and name their new number.

        What a player wrote on their sheet stays as it is.
        """
        raise RuleError(f"{self.title} has no number for a goal to weaken.")

    def room_to_weaken(self, who: Character, by: int) -> int:
        """How much of `by` their number can take, which is all that reversing it gives back."""
        return by

    def add_condition(self, play: Play, who: Character, name: str, rounds: int | None) -> None:
        effects.apply(play, who, name, rounds)

    def conditions(self) -> list[str]:
        """Effects that the game knows by name, to suggest as people type."""
        return []

    # What happens when

    def on_start(self, play: Play) -> None:
        """A conflict has opened."""

    def on_join(self, play: Play, who: Character) -> None:
        """They have taken a seat."""

    def on_leave(self, play: Play, who: Character, why: str) -> None:
        """They are about to give up their seat in a conflict that goes on."""

    def on_paste(self, play: Play, who: Character) -> None:
        """Their sheet has been filled in, perhaps with dice that are rolled at once."""

    def on_turn_start(self, play: Play, who: Character) -> None:
        pass

    def on_turn_end(self, play: Play, who: Character) -> None:
        pass

    def on_round_end(self, play: Play) -> None:
        pass

    def on_round_start(self, play: Play) -> None:
        """Every round but the first. Nobody has acted, and no turn has begun."""

    def on_close(self, play: Play) -> None:
        """The conflict is ending. Fate is revealed, and everyone still has their seat."""

    def on_scene_end(self, play: Play) -> None:
        pass

    def on_scene_start(self, play: Play, new_act: bool, long_rest: bool) -> None:
        pass

    def on_cancel(self, play: Play, prompt: Prompt) -> None:
        """A GM has cancelled a prompt, which is already gone."""

    def on_undo(self, play: Play, undone: Table) -> None:
        """The last action is taken back. `undone` is the table as that action left it."""

    def on_fate(self, play: Play, who: Character) -> None:
        """They Leave It To Fate, and get back on their feet."""

    def on_fate_critical(self, play: Play, who: Character) -> None:
        pass

    def on_return(self, play: Play, who: Character) -> None:
        """They come back from Exit The Scene, restored but lessened."""


GAMES: dict[str, Game] = {}


def register(*games: Game) -> None:
    GAMES.update({game.key: game for game in games})


def game_named(typed: str) -> Game:
    return GAMES.get(typed) or pick(typed, ((g.title, g) for g in GAMES.values()), "game")
