"""The games. Importing this package registers them, and every kind of thing that is stored."""

from rules.games.anima_prime.game import AnimaPrime
from rules.games.astro_inferno.game import AstroInferno
from rules.games.contingency import groups  # noqa: F401
from rules.games.contingency.game import Contingency
from rules.games.d20 import bestiary  # noqa: F401
from rules.games.d20.game import Fifth, Pathfinder
from rules.games.flagstone.game import Flagstone
from rules.games.freeform.game import Freeform
from rules.games.freeform.with_system import tracker_with
from rules.state import note, portrait, roll_table  # noqa: F401
from rules.state.ruleset import register, register_system
from rules.systems.catalog import LIBRARY

register(
    AstroInferno(), Contingency(), Flagstone(), AnimaPrime(), Fifth(), Pathfinder(), Freeform()
)
for _system in LIBRARY.systems:
    register_system(_system, tracker_with(_system))
