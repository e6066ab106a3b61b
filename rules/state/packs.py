"""The cards that a deck is made of. A card's number is its place in its pack, from 1."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import LabelledEnum, Message, Text, _, ngettext
from rules.roll_tables.lists import split
from rules.roll_tables.rows import times
from rules.text import fold, lookup, one_line, quoted

MAX_CARDS = 200
CARD_LIMIT = 100


class Pack(LabelledEnum):
    STANDARD = "standard", _("Standard")
    JOKERS = "jokers", _("With jokers")
    TAROT = "tarot", _("Tarot")


class PlayingCard(NamedTuple):
    label: Text
    names: tuple[str, ...]
    """What someone may type for it. The first is suggested."""


_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
_SUITS = {"♣": "Clubs", "♦": "Diamonds", "♥": "Hearts", "♠": "Spades"}
_OTHER_SUITS = str.maketrans("♧♢♡❤♤", "♣♦♥♥♠")
_SPELT = dict(
    zip(
        _RANKS,
        ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"],
        strict=False,
    )
)
_TRUMPS = (
    *(_("The Fool"), _("The Magician"), _("The High Priestess"), _("The Empress")),
    *(_("The Emperor"), _("The Hierophant"), _("The Lovers"), _("The Chariot"), _("Strength")),
    *(_("The Hermit"), _("Wheel of Fortune"), _("Justice"), _("The Hanged Man"), _("Death")),
    *(_("Temperance"), _("The Devil"), _("The Tower"), _("The Star"), _("The Moon")),
    *(_("The Sun"), _("Judgement"), _("The World")),
)
_TAROT_RANKS: tuple[Message | int, ...] = (
    _("Ace"),
    *range(2, 11),
    _("Page"),
    _("Knight"),
    _("Queen"),
    _("King"),
)


def _french(rank: str, suit: str) -> PlayingCard:
    index, words = rank if rank.isdecimal() else rank[0], _SUITS[suit]
    spelt = f"{_SPELT.get(rank, rank)} of {words}"
    return PlayingCard(index + suit, (f"{rank} of {words}", spelt, index + suit, index + words[0]))


def _named(label: Message) -> PlayingCard:
    return PlayingCard(label, (label.id,))


def _minor(rank: Message | int) -> list[PlayingCard]:
    word = rank.id if isinstance(rank, Message) else str(rank)
    suits = (
        _("{rank} of Wands", rank=rank),
        _("{rank} of Cups", rank=rank),
        _("{rank} of Swords", rank=rank),
        _("{rank} of Pentacles", rank=rank),
    )
    words = word, _SPELT.get(word, word)
    return [PlayingCard(one, tuple(one.id.format(rank=w) for w in words)) for one in suits]


# Lowest first, so that a card's number is also its place in an order of initiative.
_STANDARD = tuple(_french(rank, suit) for rank in _RANKS for suit in _SUITS)
_PACKS: dict[str, tuple[PlayingCard, ...]] = {
    Pack.STANDARD: _STANDARD,
    Pack.JOKERS: (*_STANDARD, _named(_("Black Joker")), _named(_("Red Joker"))),
    Pack.TAROT: (*map(_named, _TRUMPS), *(card for rank in _TAROT_RANKS for card in _minor(rank))),
}


@lru_cache(maxsize=64)
def cards_of(pack: str) -> tuple[PlayingCard, ...]:
    """`pack` is a `Pack`, or a typed card on each line."""
    return _PACKS.get(pack) or tuple(PlayingCard(name, (name,)) for name in pack.split("\n"))


def labels_of(pack: str, numbers: Iterable[int]) -> list[Text]:
    cards = cards_of(pack)
    return [cards[number - 1].label for number in numbers]


def suits_in(text: str) -> set[str]:
    """Matching names passes over symbols, which here tell one card from another."""
    return _SUITS.keys() & text.translate(_OTHER_SUITS)


def is_joker(number: int) -> bool:
    return number > len(_STANDARD)


def read_pack(typed: str) -> str:
    lines = list(filter(None, map(one_line, typed.splitlines())))
    if len(lines) == 1:
        pieces = split(lines[0], ";|")
        lines = pieces if len(pieces) > 1 else split(lines[0], ",")
    copies = [*map(times, lines)]
    count = sum(number for number, _name in copies)
    if count < 2:
        wanted = fold(typed).removeprefix("with ") or Pack.STANDARD
        if pack := lookup(wanted, ((pack.value, pack) for pack in Pack)):
            return pack.value
        raise RuleError(
            _(
                "{typed} is not a deck. Give `standard`, `jokers`, `tarot`, or your own cards "
                "with commas between, such as `Sun, Moon, Skull x3`.",
                typed=quoted(typed),
            )
        )
    if count > MAX_CARDS:
        raise RuleError(
            ngettext(
                "That is {count} card. A deck holds {most}.",
                "That is {count} cards. A deck holds {most}.",
                count,
                most=MAX_CARDS,
            )
        )
    if long := [name for _number, name in copies if len(name) > CARD_LIMIT]:
        raise RuleError(
            _("The card {card} has over {most} characters.", card=quoted(long[0]), most=CARD_LIMIT)
        )
    return "\n".join(name for number, name in copies for _copy in range(number))
