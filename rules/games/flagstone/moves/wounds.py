"""How the secondary effects of called shots run out."""

from rules.engine.play import Play
from rules.games.flagstone import called_shots
from rules.games.flagstone.house_rules import LASTING_WOUNDS
from rules.games.flagstone.sheet import sheet_now
from rules.games.flagstone.stats import Wounds
from rules.message import _
from rules.state.character import Character


def run_down(play: Play, who: Character) -> None:
    """One of their turns is over."""
    before = sheet_now(play, who).wounds
    after = called_shots.after_a_turn(before)
    if after != before:
        play.change_sheet(who, wounds=after)
    for part, uses in called_shots.HAMPERED.items():
        left = len(getattr(after, part))
        if left < len(getattr(before, part)) and not who.veiled:
            play.note(
                _(
                    "{who}'s penalty to {uses} eases to {penalty}.",
                    who=who,
                    uses=uses,
                    penalty=-left * called_shots.HIT_PENALTY,
                )
                if left
                else _("{who}'s penalty to {uses} ends.", who=who, uses=uses)
            )


def wear_off(play: Play, who: Character) -> None:
    """Their conflict or their scene is over."""
    if play.table.rule(LASTING_WOUNDS) == "off" and sheet_now(play, who).wounds != Wounds():
        play.change_sheet(who, wounds=Wounds())
        play.note(_("{who} recovers from every called shot.", who=who))
