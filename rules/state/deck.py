"""Decks. They hold places in a sealed shuffle, and name only the cards that are face up."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.message import _
from rules.model import Model
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.state.packs import CARD_LIMIT, MAX_CARDS, cards_of
from rules.text import Name, one_line

HAND_LIMIT = 25

Place = Annotated[int, Field(ge=1, le=MAX_CARDS)]


class Pile(Model):
    """How far one shuffle has been drawn. With no secret, it is still to be shuffled."""

    secret: str = ""
    size: int = Field(default=0, ge=0, le=MAX_CARDS)
    drawn: int = Field(default=0, ge=0, le=MAX_CARDS)

    @property
    def left(self) -> int:
        return self.size - self.drawn


class Deck(Asset):
    kind: Literal["deck"] = "deck"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("decks"), 20, _("Use /deck end."), share=2)

    id: Name
    pack: Annotated[str, StringConstraints(max_length=MAX_CARDS * (CARD_LIMIT + 1))]
    pile: Pile = Pile()
    hands: dict[int, tuple[Place, ...]] = {}
    """By user: the places of their cards in the shuffle, from 1."""
    face_up: tuple[Place, ...] = Field(default=(), max_length=MAX_CARDS)
    """The numbers of the cards that the table has seen, oldest first."""

    @model_validator(mode="after")
    def _holds_its_own_cards(self) -> Self:
        size, lines = len(cards_of(self.pack)), set(self.pack.split("\n"))
        if not 1 < size <= MAX_CARDS or not all(
            0 < len(line) <= CARD_LIMIT and line == one_line(line) for line in lines
        ):
            raise ValueError(_("/deck new would not take its cards"))
        if len({n for n in self.face_up if n <= size}) < len(self.face_up):
            raise ValueError(_("a card is face up twice, or is not in the deck"))
        return self

    @property
    def left(self) -> int:
        return self.pile.left if self.pile.secret else len(cards_of(self.pack)) - len(self.face_up)

    def with_hand(self, user: int, places: tuple[int, ...]) -> Self:
        hands = {**self.hands, user: places}
        return self.evolve(hands={holder: held for holder, held in hands.items() if held})

    def portable(self) -> Self:
        """With no way to its order. What is not face up is shuffled at the next draw."""
        return self.evolve(pile=Pile(), hands={})

    def without(self, user: int) -> Self:
        return self.with_hand(user, ())
