"""How the secondary effects of called shots run out."""

from rules.engine.play import Play
from rules.games.flagstone import called_shots
from rules.games.flagstone.house_rules import LASTING_WOUNDS
from rules.games.flagstone.sheet import sheet_now
from rules.games.flagstone.stats import Wounds
from rules.state.character import Character
from rules.text import possessive


def run_down(play: Play, who: Character) -> None:
    """One of their turns is over."""
    before = sheet_now(play, who).wounds
    after = called_shots.after_a_turn(before)
    if after != before:
        play.change_sheet(who, wounds=after)
    for part, uses in (("arm", "Strike"), ("hand", "Wield and Utilize")):
        left = len(getattr(after, part))
        if left < len(getattr(before, part)) and not who.veiled:
            change = f"eases to −{left * called_shots.HIT_PENALTY}" if left else "ends"
            play.note(f"{possessive(who.name)} penalty to {uses} {change}.")


def wear_off(play: Play, who: Character) -> None:
    """Their conflict or their scene is over."""
    if play.table.rule(LASTING_WOUNDS) == "off" and sheet_now(play, who).wounds != Wounds():
        play.change_sheet(who, wounds=Wounds())
        play.note(f"{who.name} recovers from every called shot.")
