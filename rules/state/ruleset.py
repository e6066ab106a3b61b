"""What the state can ask of its game. `rules.engine.game` adds the hooks that change it."""

from collections.abc import Mapping
from typing import ClassVar

from rules.message import Text, _, ngettext
from rules.state.character import Character
from rules.state.game_state import Blank, GameState, Sheet
from rules.state.house_rules import HouseRule
from rules.systems import System
from rules.text import fold, lookup, pick, suggestions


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
    system: ClassVar[System | None] = None
    """How a number on its sheets is rolled, if a system says so."""
    fate_outside_conflicts: ClassVar[bool] = False
    offers_retirement: ClassVar[bool] = True
    """Whoever is finished is shown the options unasked."""

    # Questions

    def is_out(self, who: Character) -> bool:
        """Still on the board, but beaten: takes no turns and is no target."""
        return False

    def is_scenery(self, who: Character) -> bool:
        """Takes turns among the foes but cannot be beaten, so the fight is won without it."""
        return False

    def is_finished(self, who: Character) -> bool:
        """A player character at the end of their rope may take a retirement option."""
        return False

    def is_dead(self, who: Character) -> bool:
        """By the game's own rules, so that only a GM can grant a retirement option."""
        return False

    def new_sheet(self, rules: Mapping[str, str]) -> Sheet:
        """A new player character's, under these house rules."""
        return self.sheet()

    def may_exit(self, who: Character, rules: Mapping[str, str]) -> bool:
        return True

    def rolls(self, who: Character) -> list[str]:
        """What `basic_roll` can be asked for, to suggest as people type."""
        return []


GAMES: dict[str, Ruleset] = {}
"""Those with rules of their own, which are few enough to list."""
PLAYABLE: dict[str, Ruleset] = {}
"""Those, and the tracker with each system."""
_ALSO: dict[str, str] = {}
"""The key that each other name stands for."""


def register(*games: Ruleset) -> None:
    GAMES.update({game.key: game for game in games})
    PLAYABLE.update(GAMES)


def register_system(system: System, game: Ruleset) -> None:
    """A game with rules of its own keeps its id, and gains the system's names."""
    PLAYABLE.setdefault(system.id, game)
    _ALSO.update(dict.fromkeys((system.name, *system.also), system.id))


def game_named(typed: str) -> Ruleset:
    if game := PLAYABLE.get(_ALSO.get(fold(typed), fold(typed))):
        return game
    titles = [(game.title, game) for game in PLAYABLE.values()]
    names = [(name, PLAYABLE[key]) for name, key in _ALSO.items() if name != fold(name)]
    return (
        lookup(typed, titles, whole=True)
        or lookup(typed, ((game.title, game) for game in GAMES.values()))
        or lookup(typed, names)
        or pick(typed, titles, _("game"))
    )


def games_like(typed: str) -> list[Ruleset]:
    """To suggest, best first."""
    keys = {game.title: key for key, game in PLAYABLE.items()} | {key: key for key in PLAYABLE}
    keys |= _ALSO
    return [PLAYABLE[key] for key in dict.fromkeys(keys[name] for name in suggestions(typed, keys))]
