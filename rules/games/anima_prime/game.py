"""How Anima Prime plugs into the shared moves."""

from typing import Literal

from rules.table.game import Game
from rules.table.ledger import Sheet


class AnimaPrimeSheet(Sheet):
    kind: Literal["anima-prime.sheet"] = "anima-prime.sheet"


class AnimaPrime(Game):
    key = "anima-prime"
    title = "Anima Prime"
    sheet = foe_sheet = AnimaPrimeSheet
