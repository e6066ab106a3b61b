"""The games. Importing this package registers them."""

from rules.games.anima_prime.game import AnimaPrime
from rules.games.astro_inferno.game import AstroInferno
from rules.games.contingency.game import Contingency
from rules.games.flagstone.game import Flagstone
from rules.games.freeform.game import Freeform
from rules.state.ruleset import register

register(AstroInferno(), Contingency(), Flagstone(), AnimaPrime(), Freeform())
