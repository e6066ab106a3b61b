"""The public cards that follow the table: each prompt's, the turn's, a game's own offers,
and the cover of a hidden roll.

Each has a key, which is open for as long as its buttons can be pressed. A card is always drawn
afresh from the table, so no move has to remember which cards it outdates.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from bot.cards.appointments import offer_key
from bot.cards.blocks import Small, text_of
from bot.cards.card import Card, Ping, Tone
from bot.cards.drawn_once import Drawn
from bot.cards.game_cards import GameCards
from bot.cards.outgoing import Outgoing, Route, capped
from bot.cards.panels import turn_card_controls, turn_key
from bot.cards.render import Cards, as_notice, awaited, event_card, last_card, ping_for, prompt_card
from rules.engine.events import Asked
from rules.engine.records import Erasure, Undoing
from rules.message import _, dotted, struck
from rules.moves.appointments import OfferEnded
from rules.moves.hidden_rolls import Revealed
from rules.moves.step import Step
from rules.state.prompt import Prompt
from rules.state.secrets import FREE_ROLL
from rules.state.table import Table

_OPEN = Drawn[Mapping[str, Card]]()
_BLANK = Card()


def open_cards(table: Table) -> Mapping[str, Card]:
    """Each open key's card. One with no text stands for its controls alone."""
    return _OPEN.at(table, partial(_draw_open_cards, table))


def _draw_open_cards(table: Table) -> dict[str, Card]:
    game = GameCards.of(table.game)
    cards = {offer_key(offer.appointment): _BLANK for offer in table.campaign.gm_offers}
    for key, controls in game.lasting_offers(table).items():
        cards[key] = Card(controls=controls)
    if conflict := table.conflict:
        cards[conflict.id] = _BLANK
        for key, controls in game.offers(table).items():
            cards[key] = Card(controls=controls)
        if (who := table.characters.get(conflict.turn or "")) is None:
            cards[turn_key(conflict)] = _BLANK
        elif not game.has_acted(table, who):
            cards[turn_key(conflict)] = Card(controls=turn_card_controls(table, who))
    for prompt in table.scene.prompts:
        cards[prompt.id] = _asking_card(prompt, table)
    return cards


def _asking_card(prompt: Prompt, table: Table) -> Card:
    """A prompt's card, marked as a wait if play stops for it."""
    card = prompt_card(prompt, table)
    if prompt.optional:
        return card if card.updates == prompt.id else replace(card, updates=prompt.id)
    tone = Tone.WAIT if card.tone is Tone.PLAIN else card.tone
    ping = card.ping or ping_for(table, awaited(table, prompt))
    return replace(card, updates=prompt.id, tone=tone, ping=ping)


@event_card.register
def _asked(event: Asked, table: Table) -> Cards:
    # The same move may have revised the prompt, or settled it.
    return open_cards(table).get(event.prompt.id, ())


def following(message: Outgoing, step: Step) -> Outgoing:
    """Tie a new card to its campaign, and say whom it awaits or that it is over."""
    if not (key := message.key):
        return message
    if key.startswith(FREE_ROLL):
        return message if _can_edit(step) else replace(message, key="")
    if step.table is None:
        return replace(message, key="")
    there, message.campaign = step.table.at(message.channel), step.table.campaign.id
    if (card := open_cards(there).get(key)) is None:
        return replace(message.without_controls(), last=True)
    if card.ping:
        message.awaited = capped(card.ping)
    return message


def redraws(step: Step, posted: list[Outgoing]) -> Iterator[Outgoing]:
    """An edit for each card that a move has outdated, and has not drawn anew itself."""
    before, after, actor = step.before, step.table, step.actor.user
    for event in step.events:
        if isinstance(event, OfferEnded) and after:
            yield _redraw(actor, after, offer_key(event.appointment), _BLANK, last=True)
        elif isinstance(event, Revealed) and _can_edit(step):
            yield Outgoing(Route.REDRAW, step.actor.channel, actor, key=event.secret.id, last=True)
    if not (before and after) or before is after or before.campaign.id != after.campaign.id:
        return
    erased = Erasure(after.campaign.id) in step.kept
    translated = before.campaign is not after.campaign and before.language != after.language
    for channel in before.scenes:
        old, new = before.at(channel), after.at(channel)
        if not (channel == after.channel or erased or _may_differ(old, new)):
            continue
        now = {} if erased else open_cards(new)
        for key, was in open_cards(old).items():
            card = now.get(key)
            same = card is was or card == was
            if (same and not translated) or _is_drawn(key, posted, before):
                continue
            if card is None:
                prompt = old.prompt(key, Prompt)
                undone = any(isinstance(record, Undoing) for record in step.kept)
                card = _ended(prompt, was, new, undone) if prompt else _BLANK
            yield _redraw(actor, new, key, card, last=key not in now)


def as_it_stands(message: Outgoing, table: Table | None) -> Outgoing:
    """A late message, which must not bring back a state that the table has left."""
    card = open_cards(table).get(message.key) if table else None
    if table is None or card is None:
        over = replace(message.without_controls(), last=True, awaited=Ping())
        return over if message.last or message.route is Route.TABLE else over.without_text()
    if message.route is Route.TABLE:
        return message
    return _redraw(message.user, table, message.key, card)


def _can_edit(step: Step) -> bool:
    """Where the app is only a user's own, it cannot come back to a message."""
    return step.actor.guild is not None and not step.actor.bot_absent


def _may_differ(old: Table, new: Table) -> bool:
    changed = old.scenes[old.channel] is not new.scenes.get(new.channel)
    return changed or old.campaign is not new.campaign or old.combatants() != new.combatants()


def _is_drawn(key: str, posted: list[Outgoing], before: Table) -> bool:
    """Whether the move has posted that card anew, or it is a GM's offer, which an event ends."""
    if any(message.key == key and message.route is Route.TABLE for message in posted):
        return True
    return any(offer_key(offer.appointment) == key for offer in before.campaign.gm_offers)


def _redraw(actor: int, table: Table, key: str, card: Card, last: bool = False) -> Outgoing:
    card = as_notice(card, table) if card.ping else card
    edit = Outgoing(Route.REDRAW, table.channel, actor, [card], awaited=capped(card.ping))
    edit.key, edit.campaign, edit.last, edit.story = key, table.campaign.id, last, card.story
    edit.language = table.language
    return edit


def _ended(prompt: Prompt, card: Card, after: Table, undone: bool) -> Card:
    """A result stays, and a question shrinks to a line."""
    subject = card.title or text_of(card.settled) or prompt.about
    if undone:
        return Card(lines=[Small(dotted(struck(subject), _("undone")))])
    if last := last_card(prompt, after):
        return last
    if card.settled or card.tone in (Tone.WAIT, Tone.PLAIN):
        return Card(lines=[card.settled or Small(_("Settled: {subject}", subject=subject))])
    return replace(card.without_controls(), ping=Ping())
