"""How Contingency plugs into the shared moves."""

from typing import Literal

from rules.table.game import Game
from rules.table.ledger import Sheet


class ContingencySheet(Sheet):
    kind: Literal["contingency.sheet"] = "contingency.sheet"


class Contingency(Game):
    key = "contingency"
    title = "Contingency"
    sheet = foe_sheet = ContingencySheet
