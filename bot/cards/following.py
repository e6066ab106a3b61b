"""The public cards that follow the table: each prompt's, the turn's, and a game's own offers.

Each has a key, which is open for as long as its buttons can be pressed. A card is always drawn
afresh from the table, so no move has to remember which cards it outdates.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.cards.appointments import offer_key
from bot.cards.card import Card, Ping, Tone
from bot.cards.game_cards import GameCards
from bot.cards.markup import esc, small
from bot.cards.panels import turn_card, turn_key
from bot.cards.parcels import Packer, Parcel, Route
from bot.cards.render import asking_card, last_card
from rules.engine.records import Erasure, Undoing
from rules.moves.appointments import OfferEnded
from rules.moves.step import Step
from rules.state.prompt import Prompt
from rules.state.table import Table


def open_cards(table: Table) -> dict[str, Callable[[], Card]]:
    """How to draw each open key's card. One with no text stands for its controls alone."""
    cards: dict[str, Callable[[], Card]] = {
        offer_key(offer.appointment): Card for offer in table.campaign.gm_offers
    }
    if conflict := table.conflict:
        cards[conflict.id] = Card
        for key, controls in GameCards.of(table.game).offers(table).items():
            cards[key] = partial(Card, controls=controls)
        if conflict.turn:
            who = table.characters[conflict.turn]
            cards[turn_key(conflict)] = lambda: Card(controls=turn_card(table, who).controls)
        else:
            cards[turn_key(conflict)] = Card
    return cards | {p.id: partial(asking_card, p, table) for p in table.scene.prompts}


def follow(parcels: list[Parcel], table: Table) -> None:
    """Tie each new card to its campaign, and say whom it awaits or that it is over."""
    for parcel in parcels:
        if parcel.route is Route.TABLE and (key := parcel.updates):
            there, parcel.campaign = table.at(parcel.channel), table.campaign.id
            if prompt := there.prompt(key, Prompt):
                parcel.awaits(asking_card(prompt, there).ping)
            elif key not in open_cards(there):
                parcel.last, parcel.rows = True, []


def redraws(step: Step, packer: Packer, posted: list[Parcel]) -> Iterator[Parcel]:
    """An edit for each card that a move has outdated, and has not drawn anew itself."""
    before, after = step.before, step.table
    if after is None:
        return
    for event in step.events:
        if isinstance(event, OfferEnded):
            yield _redraw(packer, after, offer_key(event.appointment), Card(), last=True)
    if before is None or before is after or before.campaign.id != after.campaign.id:
        return
    undone = any(isinstance(record, Undoing) for record in step.kept)
    erased = Erasure(after.campaign.id) in step.kept
    drawn = {parcel.updates for parcel in posted if parcel.route is Route.TABLE}
    drawn |= {offer_key(offer.appointment) for offer in before.campaign.gm_offers}
    for channel in before.scenes:
        old, new = before.at(channel), after.at(channel)
        if not (erased or _may_differ(old, new, here=channel == after.channel)):
            continue
        now = {} if erased else open_cards(new)
        for key, draw in open_cards(old).items():
            if key in drawn:
                continue
            if key not in now:
                prompt = old.prompt(key, Prompt)
                card = _ended(prompt, draw(), new, undone) if prompt else Card()
                yield _redraw(packer, new, key, card, last=True)
            elif (card := now[key]()) != draw():
                yield _redraw(packer, new, key, card)


def as_it_stands(parcel: Parcel, table: Table | None, packer: Packer) -> Parcel:
    """A late message, which must not bring back a state that the table has left."""
    draw = open_cards(table).get(parcel.updates) if table else None
    if table is None or draw is None:
        over = replace(parcel, last=True, rows=[], awaited_users=(), awaited_roles=())
        return over if parcel.last or parcel.route is Route.TABLE else replace(over, text="")
    if parcel.route is Route.TABLE:
        return parcel
    return _redraw(packer, table, parcel.updates, draw())


def _may_differ(old: Table, new: Table, here: bool) -> bool:
    changed = old.scenes[old.channel] is not new.scenes.get(new.channel)
    return here or changed or old.combatants() != new.combatants()


def _redraw(packer: Packer, table: Table, key: str, card: Card, last: bool = False) -> Parcel:
    pages = packer.pack([replace(card, updates=key, ping=Ping())], table.channel)
    parcel = next(page for page in pages if page.updates)
    parcel.route, parcel.campaign, parcel.last = Route.REDRAW, table.campaign.id, last
    parcel.awaits(card.ping)
    return parcel if card.title or card.lines else replace(parcel, text="")


def _ended(prompt: Prompt, card: Card, after: Table, undone: bool) -> Card:
    """A result stays, and a question shrinks to a line."""
    subject = card.title or card.settled or esc(prompt.about)
    if undone:
        return Card(lines=[small(f"~~{subject}~~ · undone")])
    if last := last_card(prompt, after):
        return last
    if card.settled or card.tone in (Tone.WAIT, Tone.PLAIN):
        return Card(lines=[card.settled or small(f"Settled: {subject}")])
    return replace(card, controls=(), ping=Ping())
