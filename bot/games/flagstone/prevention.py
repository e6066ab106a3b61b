"""An action that waits for prevention."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.blocks import Block, Small, text_of
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.render import Cards, awaited, event_card, prompt_card, refusal_card
from bot.cards.seals import seal_line
from bot.games.flagstone.breath import health_offer
from bot.games.flagstone.resolution import headline, manner
from rules.games.flagstone.attempts import preventing, total
from rules.games.flagstone.gradient import chance_to_prevent
from rules.games.flagstone.moves import prevention
from rules.games.flagstone.moves.prevention import Pending
from rules.games.flagstone.sheet import sheet_of
from rules.message import Text, _, bold, dotted, joined, percent, spaced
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
    more = len(pending.preventers) - _LISTED
    lines: list[Block] = [
        spaced(bold(_("Declaration")), how) if how else "",
        *(_("{who} will try to prevent it.", who=bold(who)) for who in trying),
        _("So will {count} more.", count=more) if more > 0 else "",
        *(_question(table, pending, actor, who) for who in asked[:_LISTED]),
        _("… and {count} more.", count=len(asked) - _LISTED) if len(asked) > _LISTED else "",
        Small(_("The total stays hidden until everyone has answered.")),
        seal,
    ]
    # The card names the price, so with one person asked a press agrees to the Health in it.
    alone = len(asked) == 1 and not asked[0].veiled
    health = prevention.price(table, asked[0]).health if alone else 0
    prevent = PREVENT(pending.id, 0, health).as_(asked[0].id) if health else PREVENT(pending.id)
    controls = [
        Button(_("Prevent"), prevent, Style.MAIN),
        Button(_("Let it happen"), DECLINE(pending.id)),
        Button(_("Resolve now"), RESOLVE(pending.id)),
    ]
    title = _("{action}: declared", action=headline(actor, target, declared))
    settled = Small(joined("\n", (title, text_of(seal))))
    return Card(title, lines, Tone.HIDDEN, controls, settled=settled)


def _question(table: Table, pending: Pending, actor: Character, who: Character) -> Text:
    question = _("{who}: prevent it?", who=bold(who))
    if who.veiled:
        return question
    sheet, attempt = sheet_of(who), pending.declared.attempt
    formula, terms = preventing(table.rules, sheet, attempt.domain)
    chance = chance_to_prevent(total(terms) - attempt.modifier, formula.ways)
    odds = "" if actor.veiled else _("{chance} to stop it", chance=percent(chance))
    return spaced(question, dotted(odds, _("costs {bill}", bill=prevention.price(table, who))))


@event_card.register
def _answered(event: prevention.Answered, table: Table) -> Cards:
    who, declined = event.who, event.who.id in event.pending.declined
    log = (
        _("{who} lets it happen", who=who) if declined else _("{who} tries to prevent it", who=who)
    )
    return replace(pending_card(event.pending, table), updates=event.pending.id, log=log)


@refusal_card.register
def _needs_health(short: prevention.PreventionNeedsHealth) -> Card:
    return health_offer(short, PREVENT(short.prompt, short.bonus, short.bill.health))
