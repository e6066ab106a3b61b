"""What the tracker keeps about a conflict."""

from typing import Literal, Self

from rules.state.deck import Pile
from rules.state.game_state import GameState


class Ties(GameState):
    kind: Literal["freeform.ties", "freeform.dealing"] = "freeform.ties"

    ranks: dict[str, int] = {}
    """By character. Of two equal initiatives, the higher rank goes first."""


class Dealing(Ties):
    """Where initiative is dealt from a deck, which is the conflict's own."""

    kind: Literal["freeform.dealing"] = "freeform.dealing"

    pile: Pile = Pile()
    joker_dealt: bool = False

    def portable(self) -> Self:
        return self.evolve(pile=Pile(), joker_dealt=False)
