"""`/deck`: a campaign's decks, and the hands that people hold."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Person, Text, _, ngettext
from rules.moves import assets, shuffling
from rules.state.deck import HAND_LIMIT, Deck
from rules.state.packs import PlayingCard, cards_of, read_pack, suits_in
from rules.text import clean_name, fold, matches, may_be_id, pick_word, quoted


class Seen(StrEnum):
    """Who sees a card as it is drawn. Unless everyone does, it goes into the hand."""

    ME = "me"
    EVERYONE = "everyone"
    GM = "gm"


class Held(NamedTuple):
    deck: Deck
    place: int
    number: int

    @property
    def card(self) -> PlayingCard:
        return cards_of(self.deck.pack)[self.number - 1]


class Shuffled(Event):
    by: Person
    deck: Deck
    seal: str
    is_new: bool = False


class Drew(Event):
    by: Person
    deck: Deck
    places: range
    seen: Seen
    """If by everyone, they are the last of the deck's `face_up`."""


class Played(Event):
    by: Person
    deck: Deck
    place: int
    card: PlayingCard | None
    """None if it was discarded face down."""


class NoDeckError(RuleError):
    def __init__(self) -> None:
        super().__init__(_("There is no deck here yet. Which would you like?"))


class WhichDeckError(RuleError):
    """`move` is to be made with one of the names, and then `rest`."""

    def __init__(
        self, names: list[str], move: Callable[..., None], rest: tuple[object, ...]
    ) -> None:
        super().__init__(_("Which deck?"))
        self.names, self.move, self.rest = names, move, rest


class ShuffleFirstError(RuleError):
    def __init__(self, play: Play, deck: Deck, reason: Text) -> None:
        super().__init__(reason)
        self.deck, self.may_shuffle = deck, deals(play, deck)


def new(play: Play, name: str, cards: str = "") -> None:
    pack = read_pack(cards)
    if not name.strip() and "\n" in pack:
        raise RuleError(_("That deck needs a name. Give one with the option “name”."))
    name = clean_name(name.strip() or pack)
    if fold(name) in map(fold, assets.ids(play, Deck)):
        raise RuleError(
            _("There is already a deck called {name}. Use /deck shuffle, or /deck end.", name=name)
        )
    assets.require_room(play, Deck)
    _shuffle(play, Deck(id=name, pack=pack, maker=play.actor.tag), is_new=True)


def shuffle(play: Play, name: str = "", secret: str | None = None) -> None:
    """Every card goes back, since the old order shows what the hands held."""
    deck = _dealt_by_actor(play, named(play, name, shuffle), secret)
    shuffling.turn_over(play, deck.id, deck.pile)
    _shuffle(play, deck.evolve(hands={}, face_up=()))


def end(play: Play, name: str = "", secret: str | None = None) -> None:
    deck = _dealt_by_actor(play, named(play, name, end), secret)
    assets.remove(play, deck)
    play.note(_("{who} puts the deck {deck} away.", who=play.actor, deck=deck.id))
    shuffling.turn_over(play, deck.id, deck.pile)


def draw(play: Play, name: str = "", count: int = 1, seen: Seen = Seen.ME) -> None:
    deck, user = named(play, name, draw, count, seen), play.actor.user
    hand = deck.hands.get(user, ())
    if not 1 <= count <= HAND_LIMIT - (0 if seen is Seen.EVERYONE else len(hand)):
        raise RuleError(_("A hand holds {most} cards. Play some first.", most=HAND_LIMIT))
    if count > deck.left:
        few = ngettext(
            "{deck} has {count} card left.",
            "{deck} has {count} cards left.",
            deck.left,
            deck=deck.id,
        )
        raise ShuffleFirstError(play, deck, few)
    if not deck.pile.secret:
        deck = _shuffle(play, deck)
    order = shuffling.order_of(play, deck.pile)
    if order is None or order.revealed:
        known = _("The order of {deck} has been revealed, so it needs a shuffle.", deck=deck.id)
        raise ShuffleFirstError(play, deck, known)
    pile, places = shuffling.draw(play, deck.pile, count)
    if seen is Seen.EVERYONE:
        deck = deck.evolve(face_up=(*deck.face_up, *(order.faces[at - 1] for at in places)))
    else:
        deck = deck.with_hand(user, (*hand, *places))
    play.emit(Drew(play.actor.label, assets.put(play, deck.evolve(pile=pile)), places, seen))


def play_named(play: Play, typed: str) -> None:
    held = list(hand(play, assets.every(play, Deck)))
    names = [(name, one) for one in held for name in (caption(one, held), *one.card.names)]
    suited = [(name, one) for name, one in names if suits_in(typed) <= suits_in(name)]
    found = {(one.deck.id, one.card): one for _name, one in matches(typed, suited)}
    if not found:
        raise RuleError(_("You hold no {card}. /deck hand shows what you do.", card=quoted(typed)))
    if len(found) > 1:
        raise RuleError(
            _("Several of your cards match {card}. Pick one in /deck hand.", card=quoted(typed))
        )
    _lay_down(play, found.popitem()[1], face_up=True)


def play_this(play: Play, secret: str, place: int, face_up: bool = True) -> None:
    """A button names a place in a shuffle, so that its id gives no card away."""
    decks = [deck for deck in assets.every(play, Deck) if deck.pile.secret == secret]
    if not (held := next((one for one in hand(play, decks) if one.place == place), None)):
        raise RuleError(_("That card is not in your hand. /deck hand shows what is."))
    _lay_down(play, held, face_up)


def hand(play: Play, decks: list[Deck]) -> Iterator[Held]:
    """The actor's own cards. Nobody reads another's, not even a GM."""
    for deck in decks:
        places = deck.hands.get(play.actor.user, ())
        if places and (order := shuffling.order_of(play, deck.pile)):
            yield from (Held(deck, place, order.faces[place - 1]) for place in places)


def caption(one: Held, held: list[Held]) -> str:
    """With its deck, if they hold its like from another."""
    name = one.card.names[0]
    alike = any(other.card == one.card and other.deck.id != one.deck.id for other in held)
    return f"{name} ({one.deck.id})" if alike else name


def deals(play: Play, deck: Deck) -> bool:
    return deck.maker == play.actor.tag or play.is_gm


def named(play: Play, typed: str, move: Callable[..., None] | None = None, *rest: object) -> Deck:
    """With no name, the only deck there is."""
    names = assets.ids(play, Deck)
    if not names:
        raise NoDeckError
    if not typed and move and len(names) > 1:
        raise WhichDeckError(names, move, rest)
    name = (typed or names[0]) if may_be_id(typed) else pick_word(typed, names, _("deck"))
    if (deck := assets.get(play, Deck, name)) is None:
        raise RuleError(_("That deck has been put away. /deck hand has the others."))
    return deck


def _dealt_by_actor(play: Play, deck: Deck, secret: str | None) -> Deck:
    """`secret` is the shuffle that a button was made for."""
    if not deals(play, deck):
        play.require_gm(_("shuffle or end someone else's deck"))
    if secret not in (None, deck.pile.secret):
        raise RuleError(_("{deck} has been shuffled since. See /deck hand.", deck=deck.id))
    return deck


def _shuffle(play: Play, deck: Deck, is_new: bool = False) -> Deck:
    secret = shuffling.shuffle(play, deck.id, deck.pack, deck.face_up)
    deck = assets.put(play, deck.evolve(pile=shuffling.pile_of(secret)))
    play.emit(Shuffled(play.actor.label, deck, secret.seal, is_new))
    return deck


def _lay_down(play: Play, held: Held, face_up: bool) -> None:
    deck, user = held.deck, play.actor.user
    deck = deck.with_hand(user, tuple(at for at in deck.hands[user] if at != held.place))
    deck = assets.put(play, deck.evolve(face_up=(*deck.face_up, held.number)) if face_up else deck)
    play.emit(Played(play.actor.label, deck, held.place, held.card if face_up else None))
