"""Initiative dealt from a sealed deck with jokers. A card's number is its initiative."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.freeform.conflict_state import Dealing
from rules.games.freeform.tracked import sheet_of
from rules.message import _
from rules.moves import shuffling
from rules.state.character import Character
from rules.state.packs import Pack, is_joker
from rules.state.ruleset import Ruleset
from rules.state.secrets import Secret

NAME = _("Action deck")


class ActionDeckShuffled(Event):
    seal: str


class CardDealt(Event):
    group: list[Character]
    number: int
    place: int
    was: int | None


def deals_to(game: Ruleset, who: Character) -> bool:
    """Dice or a fixed place on the sheet win over the deck."""
    system = game.system
    dealt = bool(system and system.initiative and system.initiative.cards)
    return dealt and sheet_of(who).init[:1] in ("", "+", "-")


def deal(play: Play, group: list[Character], was: int | None) -> int:
    order = _usable(play, 1) or shuffle(play)
    state = _state(play)
    pile, (place,) = shuffling.draw(play, state.pile)
    number = order.faces[place - 1]
    play.change_conflict(
        state=state.evolve(pile=pile, joker_dealt=state.joker_dealt or is_joker(number))
    )
    play.emit(CardDealt(group, number, place, was))
    return number


def prepare_round(play: Play) -> None:
    """A round with a joker is followed by a shuffle, as is one that leaves too few cards."""
    dealt = (who for who in play.table.standing() if deals_to(play.game, who))
    hands = {sheet_of(who).group or who.id for who in dealt}
    if _state(play).joker_dealt or not _usable(play, len(hands)):
        shuffle(play)


def shuffle(play: Play) -> Secret:
    turn_over(play)
    # No deck's name has a line break.
    order = shuffling.shuffle(play, f"\n{play.table.channel}", Pack.JOKERS.value)
    play.change_conflict(
        state=_state(play).evolve(pile=shuffling.pile_of(order), joker_dealt=False)
    )
    play.emit(ActionDeckShuffled(order.seal))
    return order


def turn_over(play: Play) -> None:
    shuffling.turn_over(play, NAME, _state(play).pile)


def _usable(play: Play, cards: int) -> Secret | None:
    pile = _state(play).pile
    order = shuffling.order_of(play, pile) if pile.left >= cards else None
    return order if order and not order.revealed else None


def _state(play: Play) -> Dealing:
    return play.conflict.state.as_a(Dealing)
