"""Rerolls, wounds, the end of a conflict, and a character scene's benefit."""

from bot.cards.actions import Action
from bot.cards.blocks import Small
from bot.cards.card import Button, Card, Control, Option, Style, Tone, one_of
from bot.cards.conflicts import CLOSE
from bot.cards.phrases import action_title
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.games.anima_prime.words import arithmetic, dice_of, n_tokens, n_wounds, pools, wounds_of
from rules.games.anima_prime import aftermath, benefits, rolls, wounds
from rules.games.anima_prime.arithmetic import chance
from rules.games.anima_prime.benefits import Benefit
from rules.games.anima_prime.house_rules import AT_THE_END
from rules.games.anima_prime.loose import n_successes
from rules.games.anima_prime.orders import needed
from rules.games.anima_prime.sheet import sheet_of
from rules.message import Text, _, bold, dotted, joined, ngettext, percent, spaced
from rules.state.table import Table

REROLL = Action("anima.reroll", rolls.reroll)
STAND = Action("anima.stand", rolls.stand)
STEP_IN = Action("anima.guard", wounds.step_in)
LET_LAND = Action("anima.land", wounds.let_land)
BENEFIT = Action("anima.benefit", benefits.take)


@prompt_card.register
def _second_thoughts(prompt: rolls.SecondThoughts, table: Table) -> Card:
    who, roll = table.characters[prompt.concerns], prompt.roll
    again, need = len(roll.faces) - roll.successes, needed(table, roll)
    offer: Text = ngettext(
        "Uncheck a trait to reroll {count} die?", "Uncheck a trait to reroll {count} dice?", again
    )
    if need is not None and need > roll.successes:
        odds = percent(chance(again, need - roll.successes))
        offer = spaced(offer, _("That reaches {need} with {odds}.", need=need, odds=odds))
    controls: list[Control] = [
        Button(_("Reroll: {trait}", trait=trait.name), REROLL(prompt.id, trait.name), Style.MAIN)
        for trait in rolls.checked_traits(who)
    ]
    return Card(
        _(
            "{action}: {successes} so far",
            action=action_title(who, roll.deed),
            successes=n_successes(roll.successes),
        ),
        [dice_of(roll), arithmetic(roll), offer],
        controls=[*controls, Button(_("Keep the roll"), STAND(prompt.id))],
    )


@prompt_card.register
def _blow(prompt: wounds.Blow, table: Table) -> Card:
    target = table.characters[prompt.concerns]
    guards = wounds.guards(table, target)
    options = [Option(_("Take the wounds: {who}", who=g), STEP_IN(prompt.id, g.id)) for g in guards]
    harm = _("the blow") if target.veiled else n_wounds(prompt.wounds)
    return Card(
        _("About to land on {target}: {harm}", target=target, harm=harm),
        [_("An ally can step in for {tokens}.", tokens=n_tokens(wounds.GUARD_COST))],
        controls=[Button(_("Let it land"), LET_LAND(prompt.id)), *one_of(_("Step in"), options)],
    )


@event_card.register
def _wounded(event: wounds.Wounded, table: Table) -> Cards:
    who = event.who
    if sheet_of(who).defeated:
        return Card(_("{who} defeated", who=who), tone=Tone.DIRE)
    harm = _("wounded") if who.veiled else wounds_of(who)
    return Card(lines=[joined(": ", (bold(who), harm))])


@event_card.register
def _routed(event: wounds.Routed, table: Table) -> Cards:
    line = _("The whole party is down. The GM can close this.")
    close = Button(_("Close"), CLOSE(event.conflict))
    return Card(lines=[line], controls=[close], log="", offers=event.conflict)


@event_card.register
def _wound_down(event: aftermath.WoundDown, table: Table) -> Cards:
    lines = [dotted(bold(who), pools(who), wounds_of(who)) for who in event.party]
    how = Small(
        _("Half of Strike went to Action, and Charge halved. Tokens and conditions are gone.")
        if all(table.rule(rule) == rule.default for rule in AT_THE_END.values())
        else _("The pools follow this campaign's house rules. Conditions are gone.")
    )
    return Card(lines=[*lines, how], log="")


@prompt_card.register
def _respite(prompt: benefits.Respite, table: Table) -> Card:
    party = awaited(table, prompt)
    wanted = {benefit for who in party for benefit in benefits.wanted(who)}
    lines = [
        dotted(bold(w), _("action {count}", count=sheet_of(w).action), wounds_of(w)) for w in party
    ]
    return Card(
        _("Take one benefit each"),
        [*lines, Small(_("Choose before you next act in a conflict."))],
        controls=[Button(one.label, BENEFIT(prompt.id, one)) for one in Benefit if one in wanted],
        ping=ping_for(table, party),
        log="",
    )


@event_card.register
def _which_one(event: benefits.WhichOne, table: Table) -> Cards:
    options = [Option(name, BENEFIT(event.prompt.id, event.benefit, name)) for name in event.names]
    card = Card(
        _("{benefit}: which?", benefit=event.benefit),
        controls=one_of(_("Which?"), options),
        private=True,
    )
    return card.acting_as(event.who.id)
