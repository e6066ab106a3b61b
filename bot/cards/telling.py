"""Everything that there is to say about one move."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.cards.blocks import markdown
from bot.cards.card import Card, Ping
from bot.cards.following import follow, redraws
from bot.cards.markup import dotted
from bot.cards.parcels import Packer, Parcel, Route
from bot.cards.render import event_card
from bot.locales import ENGLISH
from rules.engine.events import Chronicled, Event
from rules.engine.play import Elsewhere
from rules.moves.step import Step
from rules.moves.turns import UpkeepDone
from rules.state.table import Table

LINE_LIMIT = 300


@dataclass(slots=True)
class Telling:
    parcels: list[Parcel]
    line: str = ""
    """For the journal. It is public unless the whole move was private."""
    chronicle: str = ""
    long_calls: dict[str, str] = field(default_factory=dict)


def tell(step: Step) -> Telling:
    channel, packer = step.actor.channel, Packer(step.actor.user)
    start = next((i for i, event in enumerate(step.events) if isinstance(event, UpkeepDone)), 0)
    upkeep = cards_of(step.events[:start], step.table)
    cards = upkeep + cards_of(step.events[start:], step.table)
    shown = [i for i, card in enumerate(cards) if not card.private and not card.dm]
    public = [cards[i] for i in shown]
    if (says := step.actor.says) and shown:
        action = next((i for i in shown if i >= len(upkeep)), shown[0])
        if all(card.story != says for card in public):
            cards[action] = cards[action].narrated(says)
    elif says:
        cards = [card.saying(says) for card in cards]
    if step.private:
        if step.table is not step.before:
            public = [card for card in cards if not card.dm]
        cards = [replace(card, private=True, ping=Ping()) for card in cards]
    elif not step.rolled and all(i < len(upkeep) for i in shown):
        # Nothing has happened yet, so what the actor alone is shown is a question.
        cards = [card.as_question() if card.private else card for card in cards]
    parcels = packer.pack(_newest(cards), channel)
    parcels.sort(key=lambda parcel: parcel.route is Route.DM)
    chronicle = ""
    if step.table is not None and not step.private:
        chronicle = "\n".join(
            ENGLISH.plain(e.text) for e in step.events if isinstance(e, Chronicled)
        )
        others = [event for event in step.events if isinstance(event, Elsewhere)]
        for other in others:
            there = step.table.at(other.channel)
            parcels += packer.pack(_newest(cards_of(other.events, there)), other.channel)
        parcels += [Parcel(Route.BOARD, there, step.actor.user) for there in _boards(step)]
        # A parked scene has no channel to tell.
        parcels = [p for p in parcels if p.channel > 0 or p.route is Route.DM]
    if step.table is not None:
        follow(parcels, step.table)
        parcels += list(redraws(step, packer, parcels))
    return Telling(parcels, _line(public), chronicle, packer.long_calls)


def cards_of(events: Iterable[Event], table: Table | None) -> list[Card]:
    cards: list[Card] = []
    for event in events:
        if not isinstance(event, Elsewhere):
            made = event_card(event, table)
            cards += [made] if isinstance(made, Card) else made
    return cards


def _newest(cards: list[Card]) -> list[Card]:
    """A prompt that one move changes twice is shown once, as it ends up."""
    kept: dict[object, Card] = {}
    for index, card in enumerate(cards):
        key = card.updates or index
        if earlier := kept.get(key):
            card = replace(card, ping=card.ping or earlier.ping)
            card = card if card.story else card.narrated(earlier.story)
        kept[key] = card
    return list(kept.values())


def _boards(step: Step) -> list[int]:
    """The channels whose board may now be behind."""
    before, after = step.before, step.table
    if after is None or after is before:
        return []
    if before is None or before.campaign.id != after.campaign.id:
        return [after.channel] if after.conflict else []
    changed = []
    for channel in {**before.scenes, **after.scenes}:
        old, new = before.at(channel), after.at(channel)
        if (old.conflict or new.conflict) and (
            old.scenes.get(channel) is not new.scenes.get(channel)
            or old.campaign is not new.campaign
            or old.combatants() != new.combatants()
        ):
            changed.append(channel)
    return changed


def _line(cards: list[Card]) -> str:
    line = ""
    for card in cards:
        headline = card.title or next(iter(card.lines), "") if card.log is None else card.log
        headline = markdown(headline, ENGLISH)
        if line and len(line) + len(headline) > LINE_LIMIT:
            return f"{line} …"
        line = dotted(line, headline)
    return line
