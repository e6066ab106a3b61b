"""Cards as plain text with buttons: rolls, and whatever notifies someone."""

from collections.abc import Sequence

from bot.cards.blocks import Arithmetic, Block, Layout, Quote, Small, markdown
from bot.cards.card import Card, Control, Kind, Ping
from bot.cards.paging import paginate
from bot.cards.renderer.controls import MORE_CHOICES, Controls
from bot.cards.renderer.payload import Payload
from bot.locales import Language
from rules.message import Text, _, dotted, spaced

CHARACTERS = 2000
ROWS = 5


def as_text(cards: Sequence[Card], ping: Ping, language: Language, user: int) -> list[Payload]:
    lines: list[str] = []
    controls: list[Control] = []
    notice = notice_in(cards, ping)
    for card in cards:
        lines += _lines(card, ping if card is notice else None, language)
        controls += card.all_controls
    rows = Controls(language, user).rows(controls)
    pages = []
    for page in paginate(lines, CHARACTERS) or ["…"]:
        pages.append(Payload(page, (), False, ping))
    pages[-1].components, pages[-1].main = rows[:ROWS], True
    for at in range(ROWS, len(rows), ROWS):
        pages.append(Payload(language.markdown(MORE_CHOICES), rows[at : at + ROWS]))
    return pages


def summons(cards: Sequence[Card], ping: Ping, language: Language) -> Payload:
    """Follows a container, so that it still notifies."""
    if reveal := next((card for card in cards if card.kind is Kind.REVEAL), None):
        # Not its verdict, which a regrade or an undo would leave standing here.
        said = spaced(ping.label, dotted(_("The dice are on the table"), reveal.place))
    else:
        said = _headline(notice_in(cards, ping) or cards[0], ping)
    line = language.markdown(said)
    return Payload(paginate([line], CHARACTERS)[0], ping=ping)


def notice_in(cards: Sequence[Card], ping: Ping) -> Card | None:
    """The card that has the mentions."""
    return next((card for card in cards if card.kind is Kind.NOTICE), cards[0]) if ping else None


def blocks_of(card: Card, ping: Ping | None) -> Sequence[Block]:
    """A notice leads with who, what and where, which is all that a phone shows of it."""
    if card.title:
        return [_headline(card, ping) if ping or card.place else card.heading, *card.lines]
    if not ping:
        return card.lines
    first, *rest = [block for block in card.lines if block != ""] or [""]
    opening = [ping.label, first] if isinstance(first, Layout) else [spaced(ping.label, first)]
    return [*opening, *rest, Small(card.place)]


def _headline(card: Card, ping: Ping | None) -> Text:
    heading = dotted(card.heading, card.place) if card.place else card.heading
    return spaced(ping.label, heading) if ping else heading


def _lines(card: Card, ping: Ping | None, language: Language) -> list[str]:
    """A roll's first arithmetic goes beside its title, if it is one line."""
    lines: list[str] = []
    gap, beside = "", card.title and card.kind is Kind.ROLL
    for block in blocks_of(card, ping):
        line = markdown(block, language)
        if beside and type(block) is Arithmetic:
            beside = False
            if line and "\n" not in line:
                lines[0] += f" · {line}"
                continue
        if line:
            lines.append(gap + line)
            gap = "\n" if type(block) is Quote else ""
    return lines
