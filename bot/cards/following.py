"""The public cards that follow the table: each prompt's, the turn's, a game's own offers,
and the cover of a hidden roll.

Each has a key, which is open for as long as its buttons can be pressed. A card is always drawn
afresh from the table, so no move has to remember which cards it outdates.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.appointments import offer_key
from bot.cards.blocks import Small, text_of
from bot.cards.card import Card, Control, Ping, Tone
from bot.cards.drawn_once import Drawn
from bot.cards.game_cards import GameCards
from bot.cards.outgoing import Outgoing, Route, capped
from bot.cards.panels import turn_card, turn_key
from bot.cards.render import as_notice, asking_card, last_card
from rules.engine.records import Erasure, Undoing
from rules.message import _, dotted, struck
from rules.moves.appointments import OfferEnded
from rules.moves.hidden_rolls import Revealed
from rules.moves.step import Step
from rules.state.prompt import Prompt
from rules.state.secrets import FREE_ROLL
from rules.state.table import Table

_OFFERS = Drawn[Mapping[str, Sequence[Control]]]()


def open_cards(table: Table) -> dict[str, Callable[[], Card]]:
    """How to draw each open key's card. One with no text stands for its controls alone."""
    cards: dict[str, Callable[[], Card]] = {
        offer_key(offer.appointment): Card for offer in table.campaign.gm_offers
    }
    for key, controls in GameCards.of(table.game).lasting_offers(table).items():
        cards[key] = partial(Card, controls=controls)
    if conflict := table.conflict:
        cards[conflict.id] = Card
        offers = _OFFERS.at(table, partial(GameCards.of(table.game).offers, table))
        for key, controls in offers.items():
            cards[key] = partial(Card, controls=controls)
        if (who := table.characters.get(conflict.turn or "")) is None:
            cards[turn_key(conflict)] = Card
        elif not GameCards.of(table.game).has_acted(table, who):
            cards[turn_key(conflict)] = lambda: Card(controls=turn_card(table, who).controls)
    return cards | {p.id: partial(asking_card, p, table) for p in table.scene.prompts}


def following(message: Outgoing, step: Step) -> Outgoing:
    """Tie a new card to its campaign, and say whom it awaits or that it is over."""
    if not (key := message.key):
        return message
    if key.startswith(FREE_ROLL):
        return message if _can_edit(step) else replace(message, key="")
    if step.table is None:
        return replace(message, key="")
    there, message.campaign = step.table.at(message.channel), step.table.campaign.id
    if prompt := there.prompt(key, Prompt):
        message.awaited = capped(asking_card(prompt, there).ping)
    elif key not in open_cards(there):
        return replace(message.without_controls(), last=True)
    return message


def redraws(step: Step, posted: list[Outgoing]) -> Iterator[Outgoing]:
    """An edit for each card that a move has outdated, and has not drawn anew itself."""
    before, after, actor = step.before, step.table, step.actor.user
    for event in step.events:
        if isinstance(event, OfferEnded) and after:
            yield _redraw(actor, after, offer_key(event.appointment), Card(), last=True)
        elif isinstance(event, Revealed) and _can_edit(step):
            yield Outgoing(Route.REDRAW, step.actor.channel, actor, key=event.secret.id, last=True)
    if after is None:
        return
    if before is None or before is after or before.campaign.id != after.campaign.id:
        return
    undone = any(isinstance(record, Undoing) for record in step.kept)
    erased = Erasure(after.campaign.id) in step.kept
    drawn = {message.key for message in posted if message.route is Route.TABLE}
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
                yield _redraw(actor, new, key, card, last=True)
            elif (card := now[key]()) != draw() or old.language != new.language:
                yield _redraw(actor, new, key, card)


def as_it_stands(message: Outgoing, table: Table | None) -> Outgoing:
    """A late message, which must not bring back a state that the table has left."""
    draw = open_cards(table).get(message.key) if table else None
    if table is None or draw is None:
        over = replace(message.without_controls(), last=True, awaited=Ping())
        return over if message.last or message.route is Route.TABLE else over.without_text()
    if message.route is Route.TABLE:
        return message
    return _redraw(message.user, table, message.key, draw())


def _can_edit(step: Step) -> bool:
    """Where the app is only a user's own, it cannot come back to a message."""
    return step.actor.guild is not None and not step.actor.bot_absent


def _may_differ(old: Table, new: Table, here: bool) -> bool:
    changed = old.scenes[old.channel] is not new.scenes.get(new.channel)
    changed |= old.language != new.language
    return here or changed or old.combatants() != new.combatants()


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
