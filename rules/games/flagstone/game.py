"""How Flagstone plugs into the shared moves."""

from typing import Literal

from rules.table.game import Game
from rules.table.ledger import Sheet


class FlagstoneSheet(Sheet):
    kind: Literal["flagstone.sheet"] = "flagstone.sheet"


class Flagstone(Game):
    key = "flagstone"
    title = "Flagstone"
    sheet = foe_sheet = FlagstoneSheet
