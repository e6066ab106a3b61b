"""A sealed shuffle: making it, drawing from it and turning it over."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import blake2s

from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import Drawing, Reveal
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import sealing
from rules.state.deck import Pile
from rules.state.packs import cards_of
from rules.state.secrets import SHUFFLE, Secret, Show


class OrderRevealed(Event):
    deck: Text
    secret: Secret
    drawn: int


def shuffle(play: Play, name: str, pack: str, without: Collection[int] = ()) -> Secret:
    """A shuffle of that name and those cards that was undone comes back, so undo buys no other."""
    left = [n for n in range(1, len(cards_of(pack)) + 1) if n not in without]
    label = blake2s(repr((name, pack, left)).encode(), digest_size=12).hexdigest()
    for id in play.records.covered_shuffles(play.campaign.id, label):
        if (undone := _secret(play, id)) and not undone.revealed:
            return undone
    order = [left.pop(play.dice.die(count) - 1) for count in range(len(left), 1, -1)] + left
    id, dice = SHUFFLE + play.dice.token(16), f"{len(order)}cards"
    return sealing.seal(play, id, dice, order, play.actor.user, Show.SEALED, label, told=pack)


def pile_of(secret: Secret) -> Pile:
    return Pile(secret=secret.id, size=len(secret.faces))


def order_of(play: Play, pile: Pile) -> Secret | None:
    return _secret(play, pile.secret) if pile.secret else None


def draw(play: Play, pile: Pile, count: int = 1) -> tuple[Pile, range]:
    """What is left, and the places that were drawn."""
    play.keep(Drawing())
    return pile.evolve(drawn=pile.drawn + count), range(pile.drawn + 1, pile.drawn + count + 1)


def turn_over(play: Play, deck: Text, pile: Pile) -> None:
    if (secret := order_of(play, pile)) and not secret.revealed:
        sealing.turn_over(play, secret)
        play.emit(OrderRevealed(deck, secret, pile.drawn))


def revealed(play: Play, id: str) -> Secret:
    if id.startswith(SHUFFLE) and (secret := sealing.revealed(play, id)):
        return secret
    raise RuleError(_("That shuffle is no longer kept here."))


def _secret(play: Play, id: str) -> Secret | None:
    """As this move has left it so far."""
    made = (kept for kept in play.kept if isinstance(kept, Secret) and kept.id == id)
    secret = next(made, None) or play.records.secret(id)
    return replace(secret, revealed=True) if secret and Reveal(id) in play.kept else secret
