"""The sheet of someone whose numbers came from elsewhere: a bestiary, a stat block or a file."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20.editions import require_d20
from rules.games.d20.sheet import D20Sheet
from rules.message import _
from rules.sheets.d20 import Creature


def sheet_for(play: Play, creature: Creature) -> D20Sheet:
    if creature.game != require_d20(play).game:
        raise RuleError(
            _(
                "Those numbers are for {other}, and this is {game}.",
                other=creature.game,
                game=play.game.title,
            )
        )
    return play.game.sheet().as_a(D20Sheet).with_creature(creature)
