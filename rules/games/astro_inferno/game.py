"""How Astro Inferno plugs into the shared moves."""

from typing import Literal

from rules.table.game import Game
from rules.table.ledger import Sheet


class AstroInfernoSheet(Sheet):
    kind: Literal["astro-inferno.sheet"] = "astro-inferno.sheet"


class AstroInferno(Game):
    key = "astro-inferno"
    title = "Astro Inferno"
    sheet = foe_sheet = AstroInfernoSheet
