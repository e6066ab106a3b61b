"""The rules: roll a d6, and on 4 or more your target loses one grit."""

from typing import Literal

from pydantic import Field

from rules.engine.events import Event
from rules.moves import character_lookup, foes, seating
from rules.moves.base_game import BaseGame
from rules.state.character import Character
from rules.state.game_state import Sheet


class GritSheet(Sheet):
    kind: Literal["grit.sheet"] = "grit.sheet"
    grit: int = Field(default=2, ge=0, le=9)


class Grit(BaseGame):
    key = "grit"
    title = "Grit"
    sheet = foe_sheet = GritSheet

    def is_out(self, who):
        return who.sheet.grit == 0

    is_finished = is_out

    def on_fate(self, play, who):
        play.change_sheet(who, grit=1)


class Shoved(Event):
    who: Character
    target: Character
    face: int


def add_foe(play, name):
    foes.muster(play, name, GritSheet())


def shove(play, target: str):
    play.require_game(Grit)
    who, other = seating.acting(play), character_lookup.find_combatant(play, target)
    (face,) = play.dice.roll(1, 6)
    if face >= 4:
        play.change_sheet(other, grit=other.sheet.grit - 1)
    play.emit(Shoved(who, other, face))
