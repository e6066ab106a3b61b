"""Everything that there is to say about one move."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.cards.blocks import text_of
from bot.cards.card import Card, Ping, Tone
from bot.cards.following import following, redraws
from bot.cards.outgoing import Outgoing, Route, capped, grouped
from bot.cards.render import as_notice, event_card
from bot.locales import ENGLISH
from rules.engine.events import Chronicled, Event
from rules.engine.play import Elsewhere
from rules.message import Text, dotted, joined, spaced
from rules.moves.speech import Spoke
from rules.moves.step import Step
from rules.moves.turns import UpkeepDone
from rules.state.actor import Actor
from rules.state.table import Table

LINE_LIMIT = 300
_PERSONAL = (Route.ACTOR, Route.DM)


@dataclass(slots=True)
class Announcement:
    messages: list[Outgoing]
    line: Text
    """For the journal. It is public unless the whole move was private."""
    chronicle: Text
    story: str


def announce(step: Step) -> Announcement:
    table, actor = step.table, step.actor
    cards, public, story = _cards(step)
    messages = _messages(cards, table, actor.channel, actor.user)
    if len(messages) > 1:
        messages.sort(key=lambda message: message.route is Route.DM)
    chronicle: list[Text] = []
    if table is not None and not step.private:
        for event in step.events:
            if isinstance(event, Chronicled):
                chronicle.append(event.text)
            elif isinstance(event, Elsewhere):
                there = table.at(event.channel)
                told = cards_of(event.events, there)
                messages += _messages(told, there, there.channel, actor.user)
        messages += [Outgoing(Route.BOARD, there, actor.user) for there in _boards(step)]
        # A parked scene has no channel to tell.
        messages = [p for p in messages if p.channel > 0 or p.route is Route.DM]
    messages = [following(message, step) for message in messages]
    messages += list(redraws(step, messages))
    address(messages, actor, table)
    line, chronicled = _line(public), joined("\n", chronicle) if chronicle else ""
    return Announcement(messages, line, chronicled, story if line else "")


def _cards(step: Step) -> tuple[list[Card], list[Card], str]:
    """The cards to send, those that the journal sums up, and the story that they tell."""
    kinds = list(map(type, step.events))
    start = kinds.index(UpkeepDone) if UpkeepDone in kinds else 0
    upkeep = cards_of(step.events[:start], step.table) if start else []
    cards = upkeep + cards_of(step.events[start:], step.table)
    shown = [i for i, card in enumerate(cards) if not card.private and not card.dm]
    public = [cards[i] for i in shown]
    told = step.narration
    if (says := told.story) and shown:
        action = next((i for i in shown if i >= len(upkeep)), shown[0])
        if all(card.story != says for card in public):
            cards[action] = cards[action].narrated(says)
        if told.rolls:
            rolls = cards_of([told], step.table)
            cards[action + 1 : action + 1] = rolls
            public += rolls
    elif says:
        # As it was typed: its dice are rolled when the action is taken.
        cards = [card.saying(step.actor.says) for card in cards]
    if step.private:
        if step.changed:
            public = [card for card in cards if not card.dm]
        cards = [replace(card, private=True, ping=Ping()) for card in cards]
    elif not step.rolled and (not shown or shown[-1] < len(upkeep)):
        # Nothing has happened yet, so what the actor alone is shown is a question.
        cards = [card.as_question() if card.private else card for card in cards]
    for event in step.events:
        if isinstance(event, Spoke):
            return cards, public, event.narration.story
    return cards, public, says if shown else ""


def address(messages: Iterable[Outgoing], actor: Actor, table: Table | None) -> None:
    """Give each its language: the actor's if only they read it, or if there is no table."""
    shared = table.language if table else actor.language or "en"
    for message in messages:
        own = message.route in _PERSONAL and message.user == actor.user
        message.language = actor.language if own and actor.language else shared


def cards_of(events: Iterable[Event], table: Table | None) -> list[Card]:
    cards: list[Card] = []
    for event in events:
        if not isinstance(event, Elsewhere):
            made = event_card(event, table)
            cards += [made] if isinstance(made, Card) else made
    return cards


def _messages(cards: list[Card], table: Table | None, channel: int, actor: int) -> list[Outgoing]:
    marked = [as_notice(c, table) if _notifies(c, actor) else c for c in _newest(cards)]
    return grouped(marked, channel, actor)


def _notifies(card: Card, actor: int) -> bool:
    """A wait looks the same whoever brought it on, though nobody is pinged by their own move."""
    return bool(card.ping and (card.tone in (Tone.WAIT, Tone.PLAIN) or capped(card.ping, actor)))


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


def _line(cards: list[Card]) -> Text:
    headlines = list(filter(None, map(_headline, cards)))
    length = 0
    for count, headline in enumerate(headlines if len(headlines) > 1 else ()):
        length += len(ENGLISH.plain(headline))
        if count and length > LINE_LIMIT:
            return spaced(dotted(*headlines[:count]), "…")
    return dotted(*headlines)


def _headline(card: Card) -> Text:
    return card.title or text_of(next(iter(card.lines), "")) if card.log is None else card.log
