"""Bringing in a foe whose numbers came from elsewhere: a bestiary, a stat block or a file."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20.editions import require_d20
from rules.games.d20.sheet import D20Sheet
from rules.games.freeform import moves
from rules.message import _
from rules.sheets.d20 import Creature
from rules.state.character import Secrecy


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


def add(
    play: Play,
    name: str,
    creature: Creature,
    init: str | None = None,
    hp: str | None = None,
    count: int = 1,
    numbers: str | None = None,
    secret: Secrecy | None = None,
    ally: bool = False,
    group: bool = True,
) -> None:
    """As `/track add`, whose options win over the creature's numbers."""
    moves.add(play, name, init, hp, count, numbers, secret, ally, group, sheet_for(play, creature))
