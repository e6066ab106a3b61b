"""What a game tells the shared moves. Its own moves are plain functions in its package."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rules.errors import RuleError
from rules.message import Text, _
from rules.state.called_roll import CalledRoll
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.prompt import Prompt
from rules.state.ruleset import Ruleset
from rules.state.table import Table

P = TypeVar("P")
"""Always `Play`, which holds its game and so cannot be imported here."""


class SheetRoll(NamedTuple):
    name: str
    text: str
    """As `/roll` would take it from anyone."""
    why: Text


class Game(Ruleset, ABC, Generic[P]):
    takes_proposals: ClassVar[bool] = False
    """A player may propose an effect on someone whom they do not play."""

    # Rolls that shared moves ask for

    @abstractmethod
    def basic_roll(self, play: P, who: Character, what: str, against: int | None) -> Text:
        """Make the game's basic roll, and sum it up in a line, result first.

        `what` is as typed and may be blank: a skill, say, or a number in its place.
        """

    def called_roll(self, play: P, who: Character, what: str, call: CalledRoll) -> Text:
        """The basic roll, in answer to a GM's call."""
        return self.basic_roll(play, who, what, call.against)

    def checks(self, who: Character) -> list[str]:
        """The names that `sheet_roll` knows, to suggest as people type."""
        return []

    def sheet_roll(self, play: P, who: Character, typed: str) -> SheetRoll | None:
        """What `/roll` makes of text that starts with a name which the game rolls its own way."""
        return None

    @abstractmethod
    def attempt_goal(
        self, play: P, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        """Roll for a goal. A game that judges goals itself calls `goals.achieve`."""

    def weaken(self, play: P, who: Character, by: int) -> Text:
        """Make someone easier to beat (harder, if negative), and name their new number.

        What a player wrote on their sheet stays as it is.
        """
        raise RuleError(_("{game} has no number for a goal to weaken.", game=self.title))

    def room_to_weaken(self, who: Character, by: int) -> int:
        """How much of `by` their number can take, which is all that reversing it gives back."""
        return by

    @abstractmethod
    def add_condition(self, play: P, who: Character, name: str, rounds: int | None) -> None:
        """Put an effect on them, for a goal or a GM."""

    def conditions(self) -> list[str]:
        """Effects that the game knows by name, to suggest as people type."""
        return []

    # What happens when

    def on_start(self, play: P) -> None:
        """A conflict has opened."""

    def on_join(self, play: P, who: Character) -> None:
        """They have taken a seat."""

    def on_leave(self, play: P, who: Character) -> None:
        """They are about to give up their seat in a conflict that goes on."""

    def on_paste(self, play: P, who: Character) -> None:
        """Their sheet has been filled in, perhaps with dice that are rolled at once."""

    def on_house_rule(self, play: P) -> None:
        """One has been set."""

    def on_turn_start(self, play: P, who: Character) -> None:
        pass

    def on_turn_end(self, play: P, who: Character) -> None:
        pass

    def on_round_end(self, play: P) -> None:
        pass

    def on_round_start(self, play: P) -> None:
        """Every round but the first. Nobody has acted, and no turn has begun."""

    def on_close(self, play: P) -> None:
        """The conflict is ending. Fate is revealed, and everyone still has their seat."""

    def on_scene_end(self, play: P) -> None:
        pass

    def on_scene_start(self, play: P, new_act: bool, long_rest: bool) -> None:
        pass

    def on_change(self, play: P, before: Table) -> None:
        """A move, whichever it was, has changed the table."""

    def on_cancel(self, play: P, prompt: Prompt) -> None:
        """A GM has cancelled a prompt, which is already gone."""

    def on_undo(self, play: P, undone: Table) -> None:
        """The last action is taken back. `undone` is the table as that action left it."""

    def on_fate(self, play: P, who: Character) -> None:
        """They Leave It To Fate, and get back on their feet."""

    def on_fate_critical(self, play: P, who: Character) -> None:
        pass

    def on_return(self, play: P, who: Character) -> None:
        """They come back from Exit The Scene, restored but lessened."""
