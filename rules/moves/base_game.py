"""What a game starts from: the shared moves' own answers to its hooks."""

from rules import dice
from rules.engine.game import Game
from rules.engine.play import Play
from rules.message import Text
from rules.moves import effects, goals
from rules.state.character import Character
from rules.state.goal import Goal


class BaseGame(Game[Play]):
    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        total = dice.total(what or "d20", play.dice)
        return f"{total} on {what or 'd20'}" + ("" if against is None else f" against {against}")

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        what = skill or ("" if dice is None else str(dice))
        goals.ask_verdict(play, who, goal, self.basic_roll(play, who, what, None))

    def add_condition(self, play: Play, who: Character, name: str, rounds: int | None) -> None:
        effects.apply(play, who, name, rounds)
