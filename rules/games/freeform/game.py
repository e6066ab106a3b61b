"""How Freeform plugs into the shared moves."""

from typing import Literal

from rules.table.game import Game
from rules.table.ledger import Sheet


class FreeformSheet(Sheet):
    kind: Literal["freeform.sheet"] = "freeform.sheet"


class Freeform(Game):
    key = "freeform"
    title = "Freeform"
    sheet = foe_sheet = FreeformSheet
