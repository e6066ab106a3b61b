"""Rolling with a sheet's names."""

from rules import dice
from rules.games.freeform.sheet import sheet_of
from rules.table.character import Character
from rules.table.house_rules import HouseRule
from rules.table.play import Play
from rules.text import fold

DIE = HouseRule(
    "die",
    "What a bare bonus is added to",
    "d20",
    ("d20", "d6", "2d6", "3d6", "d8", "d10", "2d10", "d12", "2d12", "d100", "4dF"),
)


def roll(play: Play, who: Character, text: str) -> dice.Rolled:
    return dice.roll(sheet_of(who).request(text), play.dice)


def check(play: Play, who: Character, what: str) -> dice.Rolled:
    """A saved roll, any dice, or the table's die plus a named number or a signed bonus."""
    die, value = play.table.rule(DIE), sheet_of(who).numbers().get(fold(what), fold(what))
    if isinstance(value, int):
        value = f"{value:+}"
    return roll(play, who, die + value if value[:1] in ("", "+", "-") else value)


def roll_hit_dice(play: Play, who: Character) -> Character:
    if hit_dice := sheet_of(who).hit_dice:
        hp = max(1, roll(play, who, hit_dice).totals[0])
        return play.change(who, sheet=sheet_of(who).with_hp(hp))
    return who
