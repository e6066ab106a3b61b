"""The rules: roll a d6, and on 4 or more your target loses one grit."""

from typing import Literal

from pydantic import Field

from rules.table.character import Character
from rules.table.events import Event
from rules.table.game import Game
from rules.table.ledger import Sheet
from rules.table.moves import foes, naming, seating


class GritSheet(Sheet):
    kind: Literal["grit.sheet"] = "grit.sheet"
    grit: int = Field(default=2, ge=0, le=9)


class Grit(Game):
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
    who, other = seating.acting(play), naming.find_combatant(play, target)
    (face,) = play.dice.roll(1, 6)
    if face >= 4:
        play.change_sheet(other, grit=other.sheet.grit - 1)
    play.emit(Shoved(who, other, face))
