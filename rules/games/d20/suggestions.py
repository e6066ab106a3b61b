"""Names to suggest as people type. In another game there are none."""

from rules.engine.play import Play
from rules.games.d20.deeds import deeds_of
from rules.games.d20.editions import require_d20
from rules.games.d20.sheet import creature_of
from rules.moves import seating
from rules.sheets.d20 import Creature


def attacks(play: Play) -> list[str]:
    return [deed.name for deed in deeds_of(_creature(play)) if deed.has_numbers]


def usable(play: Play) -> list[str]:
    creature = _creature(play)
    deeds = sorted(deeds_of(creature), key=lambda deed: deed.is_attack)
    counters = who.all_counters() if (who := seating.current(play)) else []
    return [*(counter.name for counter in counters), *(deed.name for deed in deeds)]


def saves(play: Play) -> list[str]:
    return list(require_d20(play).saves)


def _creature(play: Play) -> Creature:
    game, who = require_d20(play).game, seating.current(play)
    return creature_of(who) if who else Creature(game=game)
