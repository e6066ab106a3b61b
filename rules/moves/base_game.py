"""What a game starts from: the shared moves' own answers to its hooks."""

from rules import dice
from rules.engine.game import Game
from rules.engine.play import Play
from rules.message import Text, _
from rules.moves import effects, goals
from rules.state.character import Character
from rules.state.goal import Goal


class BaseGame(Game[Play]):
    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        roll = what or "d20"
        total = dice.total(roll, play.dice)
        if against is None:
            return _("{total} on {roll}", total=total, roll=roll)
        return _("{total} on {roll} against {against}", total=total, roll=roll, against=against)

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        what = skill or ("" if dice is None else str(dice))
        goals.ask_verdict(play, who, goal, self.basic_roll(play, who, what, None))

    def add_condition(self, play: Play, who: Character, name: str, rounds: int | None) -> None:
        effects.apply(play, who, name, rounds)
