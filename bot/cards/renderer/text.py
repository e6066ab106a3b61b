"""Cards as plain text with buttons: rolls, and whatever notifies someone."""

from collections.abc import Iterator, Sequence

from bot.cards.blocks import Arithmetic, Block, Layout, Quote, Small, markdown
from bot.cards.card import Card, Kind, Ping
from bot.cards.outgoing import NOBODY
from bot.cards.paging import paginate
from bot.cards.renderer.controls import MORE_CHOICES, Controls
from bot.cards.renderer.payload import Payload
from bot.locales import Language
from rules.message import Text, _, dotted, spaced

CHARACTERS = 2000
ROWS = 5


def as_text(cards: Sequence[Card], ping: Ping, language: Language, user: int) -> list[Payload]:
    lines = [line for card, to in addressed(cards, ping) for line in _lines(card, to, language)]
    *before, last = list(paginate(lines, CHARACTERS)) or ["…"]
    rows = Controls(language, user).rows(one for card in cards for one in card.all_controls)
    return [
        *(Payload(page, ping=ping) for page in before),
        Payload(last, rows[:ROWS], ping=ping, main=True),
        *(
            Payload(language.markdown(MORE_CHOICES), rows[at : at + ROWS])
            for at in range(ROWS, len(rows), ROWS)
        ),
    ]


def summons(cards: Sequence[Card], ping: Ping, language: Language) -> Payload:
    """Follows a container, so that it still notifies."""
    if reveal := next((card for card in cards if card.kind is Kind.REVEAL), None):
        # Not its verdict, which a regrade or an undo would leave standing here.
        said = spaced(ping.label, dotted(_("The dice are on the table"), reveal.place))
    else:
        said = _headline(_notice(cards), ping)
    line = language.markdown(said)
    return Payload(next(paginate([line], CHARACTERS)), ping=ping)


def addressed(cards: Sequence[Card], ping: Ping) -> Iterator[tuple[Card, Ping]]:
    """Each card, with whom it mentions."""
    notice = _notice(cards) if ping else None
    return ((card, ping if card is notice else NOBODY) for card in cards)


def blocks_of(card: Card, ping: Ping) -> list[Block]:
    """A notice leads with who, what and where, which is all that a phone shows of it."""
    if card.title:
        return [_headline(card, ping), *card.lines]
    if not ping:
        return list(card.lines)
    first, *rest = [block for block in card.lines if block != ""] or [""]
    opening = [ping.label, first] if isinstance(first, Layout) else [spaced(ping.label, first)]
    return [*opening, *rest, Small(card.place)]


def _notice(cards: Sequence[Card]) -> Card:
    return next((card for card in cards if card.kind is Kind.NOTICE), cards[0])


def _headline(card: Card, ping: Ping) -> Text:
    heading = dotted(card.heading, card.place) if card.place else card.heading
    return spaced(ping.label, heading) if ping else heading


def _lines(card: Card, ping: Ping, language: Language) -> list[str]:
    blocks = [block for block in blocks_of(card, ping) if block != ""]
    lines = [markdown(block, language) for block in blocks]
    if card.kind is Kind.ROLL and card.title:
        at = next((at for at, block in enumerate(blocks) if isinstance(block, Arithmetic)), 0)
        if at and lines[at] and "\n" not in lines[at]:
            lines[0], lines[at] = f"{lines[0]} · {lines[at]}", ""
    said, gap = [], ""
    for block, line in zip(blocks, lines, strict=True):
        if line:
            said.append(gap + line)
            gap = "\n" if type(block) is Quote else ""
    return said
