"""What the state can ask of its game. `rules.engine.game` adds the hooks that change it."""

from typing import ClassVar

from rules.message import Text, _, ngettext
from rules.state.character import Character
from rules.state.game_state import Blank, GameState, Sheet
from rules.state.house_rules import HouseRule
from rules.text import pick


class RoundWords:
    """How a game speaks of its rounds."""

    button = _("Next round")
    following = _("the next round")
    ending = _("end the round")

    def numbered(self, number: int) -> Text:
        return _("round {number}", number=number)

    def counted(self, count: int) -> Text:
        return ngettext("{count} round", "{count} rounds", count)


class Ruleset:
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[Text] = ""

    sheet: ClassVar[type[Sheet]]
    foe_sheet: ClassVar[type[Sheet]]
    conflict_state: ClassVar[type[GameState]] = Blank
    scene_state: ClassVar[type[GameState]] = Blank
    campaign_state: ClassVar[type[GameState]] = Blank
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()

    round_words: ClassVar[RoundWords] = RoundWords()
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


GAMES: dict[str, Ruleset] = {}


def register(*games: Ruleset) -> None:
    GAMES.update({game.key: game for game in games})


def game_named(typed: str) -> Ruleset:
    return GAMES.get(typed) or pick(typed, ((g.title, g) for g in GAMES.values()), _("game"))
