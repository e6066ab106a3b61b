"""A message as data: the cards that go out together, and who they are for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.cards.actions import LONG_CALL, ActionCall
from bot.cards.blocks import UPLOADS, Block, File, Quote, Small
from bot.cards.card import Button, Card, Ping, Tone
from rules.message import Text, _, dotted

PING_LIMIT = 75
NOBODY = Ping()


class Route(StrEnum):
    TABLE = "table"
    ACTOR = "actor"
    DM = "dm"
    BOARD = "board"
    REDRAW = "redraw"
    """An edit of the message that follows a key. With no text, only of its controls."""


@dataclass(slots=True)
class Outgoing:
    route: Route
    channel: int
    user: int
    """The actor, or whom a DM is for."""
    cards: Sequence[Card] = ()
    """Only their text, tones, controls, portraits and kinds count from here on."""
    ping: Ping = NOBODY
    awaited: Ping = NOBODY
    """Whom it mentions as an edit, which notifies nobody."""
    peek: str = ""
    replaces: str = ""
    key: str = ""
    """What its controls follow, in `campaign`."""
    campaign: str = ""
    whole: bool = False
    """Its text follows that key too."""
    last: bool = False
    """That key has closed."""
    story: str = ""
    language: str = "en"
    """Its table's, or its reader's. A private reply is in that of the interaction it answers."""

    @property
    def has_text(self) -> bool:
        return any(card.title or card.lines for card in self.cards)

    @property
    def has_files(self) -> bool:
        for card in self.cards:
            if type(card.portrait) is File or not UPLOADS.isdisjoint(map(type, card.lines)):
                return True
        return False

    def calls(self) -> Iterator[ActionCall]:
        for card in self.cards:
            for control in card.all_controls:
                if isinstance(control, Button):
                    yield control.call
                else:
                    yield from (option.call for option in control.options)

    def ending_with(self, block: Block) -> "Outgoing":
        *others, last = self.cards
        return replace(self, cards=[*others, replace(last, lines=[*last.lines, block])])

    def without_controls(self) -> "Outgoing":
        return replace(self, cards=[card.without_controls() for card in self.cards])

    def without_pictures(self) -> "Outgoing":
        return replace(self, cards=[card.without_pictures() for card in self.cards])

    def without_files(self) -> "Outgoing":
        if not self.has_files:
            return self
        cards = [
            replace(card, lines=[block for block in card.lines if not isinstance(block, File)])
            for card in self.cards
        ]
        return replace(self, cards=cards).without_pictures()

    def without_text(self) -> "Outgoing":
        return replace(self, cards=[Card(controls=card.controls) for card in self.cards])

    def with_story(self, story: str) -> "Outgoing":
        """A redrawn card keeps the narration that it was posted with."""
        lacks = story and story != self.story and self.has_text
        return self.ending_with(Quote(story)) if lacks else self

    def stub(self) -> "Outgoing":
        """What an earlier message of the same key shrinks to."""
        title = self.cards[0].title
        pointer = dotted(title, _("continued below")) if title else _("See below")
        cards = [Card(lines=[Small(pointer)])] if self.whole else []
        return Outgoing(Route.REDRAW, self.channel, self.user, cards, language=self.language)


def note(text: Text) -> Outgoing:
    return Outgoing(Route.ACTOR, 0, 0, [Card(lines=[text])])


def grouped(cards: Sequence[Card], channel: int, actor: int) -> list[Outgoing]:
    """One action's cards, in as few messages as are clear."""
    groups: list[tuple[Route, list[Card]]] = []
    newest: dict[Route, list[Card]] = {}
    for card in cards:
        route = Route.DM if card.dm else Route.ACTOR if card.private else Route.TABLE
        if (group := newest.get(route)) and _may_share(group, card):
            group.append(card)
        else:
            newest[route] = [card]
            groups.append((route, newest[route]))
    return [_message(route, group, channel, actor) for route, group in groups]


def long_calls(messages: Iterable[Outgoing]) -> dict[str, str]:
    """The calls that must be stored before these are sent, by their controls' ids."""
    long = {}
    for message in messages:
        for call in message.calls():
            if (id := call.id_for(message.user)).startswith(LONG_CALL):
                long[id] = call.encode()
    return long


def capped(ping: Ping, but: int | None = None) -> Ping:
    users = tuple(id for id in ping.users if id != but)
    return Ping(users[: PING_LIMIT - len(ping.roles)], ping.roles)


def _message(route: Route, cards: list[Card], channel: int, actor: int) -> Outgoing:
    first, offers = cards[0], ""
    message = Outgoing(route, channel, first.dm or actor, cards)
    message.peek, message.replaces = first.peek, first.replaces
    for card in reversed(cards):  # The first card to have either decides it.
        offers = card.offers or offers
        if card.ping:
            message.ping = capped(card.ping, but=actor)
    if route is Route.TABLE:
        message.key = first.updates or offers
        if first.updates:
            message.whole, message.story = True, first.story
    return message


def _may_share(group: list[Card], card: Card) -> bool:
    """Each wait gets a message of its own, so that its mention and its buttons are clear."""
    if any(c.dm or c.peek or c.updates for c in (group[0], card)):
        return False
    if card.title and any(c.ping for c in group):
        return False
    # A notice is plain text, and a result keeps its colour.
    if card.ping and any(c.tone is not Tone.PLAIN for c in group):
        return False
    return not any((c.controls or c.ping) and (card.controls or card.ping) for c in group)
