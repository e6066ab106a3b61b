"""An action that waits for prevention."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.markup import bold, dotted, esc, percent, small
from bot.cards.render import Cards, awaited, event_card, prompt_card, refusal_card
from bot.cards.seals import seal_line
from bot.games.flagstone.breath import health_offer
from bot.games.flagstone.resolution import headline, manner
from rules.games.flagstone.attempts import prevention_terms, total
from rules.games.flagstone.gradient import chance_to_prevent
from rules.games.flagstone.moves import prevention
from rules.games.flagstone.moves.prevention import Pending
from rules.games.flagstone.sheet import sheet_of
from rules.state.character import Character
from rules.state.table import Table

PREVENT = Action("flagstone.prevent", prevention.prevent)
DECLINE = Action("flagstone.decline", prevention.decline)
RESOLVE = Action("flagstone.resolve", prevention.resolve_now)

_LISTED = 8


@prompt_card.register
def pending_card(pending: Pending, table: Table) -> Card:
    declared = pending.declared
    actor, target = table.characters[declared.actor], table.characters[declared.target]
    asked = awaited(table, pending)
    trying = (table.characters[one.character] for one in pending.preventers[:_LISTED])
    how = manner(declared, rated=not actor.veiled)
    seal = seal_line(pending.seal, pending.number)
    lines = [
        f"**Declaration** {how}" if how else "",
        *(f"{bold(who.name)} will try to prevent it." for who in trying),
        f"So will {more} more." if (more := len(pending.preventers) - _LISTED) > 0 else "",
        *(_question(pending, actor, who) for who in asked[:_LISTED]),
        f"… and {len(asked) - _LISTED} more." if len(asked) > _LISTED else "",
        small("The total stays hidden until everyone has answered."),
        seal,
    ]
    # The card names the price, so with one person asked a press agrees to any Health in it.
    with_health = len(asked) == 1 and not asked[0].veiled and prevention.price(asked[0]).health > 0
    prevent = PREVENT(pending.id, 0, True).as_(asked[0].id) if with_health else PREVENT(pending.id)
    controls = [
        Button("Prevent", prevent, Style.MAIN),
        Button("Let it happen", DECLINE(pending.id)),
        Button("Resolve now", RESOLVE(pending.id)),
    ]
    title = f"{headline(actor, target, declared)}: declared"
    return Card(title, lines, Tone.HIDDEN, controls, settled=f"{small(title)}\n{seal}")


def _question(pending: Pending, actor: Character, who: Character) -> str:
    question = f"{bold(who.name)}: prevent it?"
    if who.veiled:
        return question
    sheet, attempt = sheet_of(who), pending.declared.attempt
    edge = total(prevention_terms(sheet, attempt.domain)) - attempt.modifier
    odds = "" if actor.veiled else f"{percent(chance_to_prevent(edge))} to stop it"
    return f"{question} {dotted(odds, f'costs {prevention.price(who)}')}"


@event_card.register
def _answered(event: prevention.Answered, table: Table) -> Cards:
    answer = "lets it happen" if event.who.id in event.pending.declined else "tries to prevent it"
    card = pending_card(event.pending, table)
    return replace(card, updates=event.pending.id, log=f"{esc(event.who.name)} {answer}")


@refusal_card.register
def _needs_health(short: prevention.PreventionNeedsHealth) -> Card:
    return health_offer(short, PREVENT(short.prompt, short.bonus, True))
