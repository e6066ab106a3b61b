"""A shuffle's seal, and its order once that is revealed."""

from bot.cards.actions import view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card
from bot.cards.paging import Page
from bot.cards.render import Cards, event_card
from bot.cards.seals import printed_line, verify_button
from rules.engine.play import Play
from rules.message import Text, _, abridged, bold, code, dotted, spaced
from rules.moves import shuffling
from rules.state.packs import labels_of
from rules.state.table import Table

_DRAWN_SHOWN = 12
_A_PAGE = 26


def shuffle_seal(seal: str) -> Block:
    return Small(_("Seal of the shuffle: {seal}", seal=seal))


def places_in_shuffle(first: int, last: int) -> Text:
    if first == last:
        return _("card {place} of the shuffle", place=first)
    return _("cards {first}–{last} of the shuffle", first=first, last=last)


@view("deck.order")
def whole_order(play: Play, id: str, start: int = 0) -> Card:
    secret = shuffling.revealed(play, id)
    page = Page.at(start, _A_PAGE, len(secret.faces))
    numbers = page.of(secret.faces)
    cards = zip(numbers, labels_of(secret.told, numbers), strict=True)
    lines: list[Block] = [
        spaced(code(place), dotted(bold(label), _("no. {number}", number=number)))
        for place, (number, label) in enumerate(cards, page.start + 1)
    ]
    lines.append(Small(dotted(page, _("The sealed line has each card's number, in this order."))))
    return Card(_("The order"), lines, controls=page.buttons(lambda at: whole_order(id, at)))


@event_card.register
def _revealed(event: shuffling.OrderRevealed, table: Table) -> Cards:
    secret = event.secret
    drawn = abridged(labels_of(secret.told, secret.faces[: event.drawn]), _DRAWN_SHOWN)
    lines = [
        _("Drawn: {cards}", cards=drawn) if event.drawn else _("No card was drawn."),
        printed_line(secret.line, secret.id),
        shuffle_seal(secret.seal),
    ]
    buttons = [verify_button(secret), Button(_("Whole order"), whole_order(secret.id))]
    return Card(_("{deck}: the old order is revealed", deck=event.deck), lines, controls=buttons)
