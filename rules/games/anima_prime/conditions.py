"""How conditions change a number."""

from rules.engine.play import Play
from rules.games.anima_prime.fray import effort
from rules.games.anima_prime.parts import Condition, Deed
from rules.games.anima_prime.sheet import gain, sheet_of
from rules.message import Text, _
from rules.moves.effects import has, lift
from rules.state.character import Character
from rules.state.table import Table
from rules.text import lookup

WEAK_SPOT = "Weak Spot"
SOULBOUND = "Soulbound Weapon"
DISARMED = "Disarmed"
KNOWN = (*(condition.value for condition in Condition), WEAK_SPOT, SOULBOUND, DISARMED)

_BOONS = {Deed.MANEUVER: Condition.QUICKENED, Deed.STRIKE: Condition.EMPOWERED}


def spelt(typed: str) -> str:
    return lookup(typed, ((name, name) for name in KNOWN), whole=True) or typed


def label_of(name: str) -> Text:
    return next((one.label for one in Condition if one == name), name)


def dice_terms(
    table: Table, who: Character, deed: Deed | None, rating: int
) -> list[tuple[int, Text]]:
    """The dice that conditions add to a roll or take from it, each with its cause."""
    terms: list[tuple[int, Text]] = []
    if rating and has(who, Condition.SLOWED):
        terms.append((-1, Condition.SLOWED.label))
    if deed in _BOONS and has(who, _BOONS[deed]):
        terms.append((1, _BOONS[deed].label))
    if has(who, Condition.DARKSIGHTED):
        return terms
    if has(who, Condition.BLINDED):
        terms.append((-1, Condition.BLINDED.label))
    elif any(has(one, Condition.DARKNESS) for one in (who, *table.combatants())):
        terms.append((-1, Condition.DARKNESS.label))
    return terms


def defense(who: Character) -> int:
    return sheet_of(who).defense_left + has(who, Condition.SHIELDED)


def defense_against(striker: Character, target: Character) -> int:
    return defense(target) + has(striker, Condition.WEAKENED)


def power_cost(who: Character, cost: int) -> int:
    return cost + has(who, Condition.HEXED)


# What a secret sheet says cannot be aimed at, until the GM shows it as an effect.
def has_weak_spot(who: Character) -> bool:
    return has(who, WEAK_SPOT) or (not who.veiled and sheet_of(who).weak_spot)


def holds_weapon(who: Character) -> bool:
    owns = has(who, SOULBOUND) or (not who.veiled and sheet_of(who).soulbound_weapon)
    return owns and not has(who, DISARMED)


def start_turn(play: Play, who: Character) -> None:
    """Poison bites once a round, however often the turn is handed to them.

    The caller then sets `turn_began`, with whatever else it changes of their effort.
    """
    if effort(play.table, who).turn_began or not has(who, Condition.POISONED):
        return
    if sheet_of(who).action:
        who = gain(play, who, action=-1)
        if not who.veiled:
            play.note(_("Poisoned: {who} loses an action die.", who=who))
    if not sheet_of(who).action:
        lift(play, who, Condition.POISONED)
        play.note(_("Poisoned ends for {who}.", who=who))
