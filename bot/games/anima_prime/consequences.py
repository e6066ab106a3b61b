"""Rerolls, wounds, the end of a conflict, and a character scene's benefit."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Control, Option, Style, Tone, one_of
from bot.cards.conflicts import CLOSE
from bot.cards.markup import action_title, bold, dotted, esc, percent, small
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.games.anima_prime.words import arithmetic, faces, n_dice, n_successes, pools, wounds_of
from rules.games.anima_prime import aftermath, benefits, rolls, wounds
from rules.games.anima_prime.arithmetic import chance
from rules.games.anima_prime.benefits import Benefit
from rules.games.anima_prime.orders import needed
from rules.games.anima_prime.sheet import sheet_of
from rules.state.table import Table
from rules.text import counted

REROLL = Action("anima.reroll", rolls.reroll)
STAND = Action("anima.stand", rolls.stand)
STEP_IN = Action("anima.guard", wounds.step_in)
LET_LAND = Action("anima.land", wounds.let_land)
BENEFIT = Action("anima.benefit", benefits.take)


@prompt_card.register
def _second_thoughts(prompt: rolls.SecondThoughts, table: Table) -> Card:
    who, roll = table.characters[prompt.concerns], prompt.roll
    again, need = len(roll.faces) - roll.successes, needed(table, roll)
    offer = f"Uncheck a trait to reroll {n_dice(again)}?"
    if need is not None and need > roll.successes:
        offer += f" That reaches {need} with {percent(chance(again, need - roll.successes))}."
    controls: list[Control] = [
        Button(f"Reroll: {trait.name}", REROLL(prompt.id, trait.name), Style.MAIN)
        for trait in rolls.checked_traits(who)
    ]
    return Card(
        f"{action_title(who.name, roll.deed.title())}: {n_successes(roll.successes)} so far",
        [faces(roll), arithmetic(roll), offer],
        controls=[*controls, Button("Keep the roll", STAND(prompt.id))],
    )


@prompt_card.register
def _blow(prompt: wounds.Blow, table: Table) -> Card:
    target = table.characters[prompt.concerns]
    guards = wounds.guards(table, target)
    options = [Option(f"Take the wounds: {g.name}", STEP_IN(prompt.id, g.id)) for g in guards]
    harm = "the blow" if target.veiled else counted(prompt.wounds, "wound")
    return Card(
        f"About to land on {esc(target.name)}: {harm}",
        [f"An ally can step in for {wounds.GUARD_COST} tokens."],
        controls=[Button("Let it land", LET_LAND(prompt.id)), *one_of("Step in", options)],
    )


@event_card.register
def _wounded(event: wounds.Wounded, table: Table) -> Cards:
    who = event.who
    if sheet_of(who).defeated:
        return Card(f"{esc(who.name)} defeated", tone=Tone.DIRE)
    harm = ": wounded" if who.veiled else f": {wounds_of(who)}"
    return Card(lines=[bold(who.name) + harm])


@event_card.register
def _routed(event: wounds.Routed, table: Table) -> Cards:
    line = "The whole party is down. The GM can close this."
    close = Button("Close", CLOSE(event.conflict))
    return Card(lines=[line], controls=[close], log="", offers=event.conflict)


@event_card.register
def _wound_down(event: aftermath.WoundDown, table: Table) -> Cards:
    lines = [dotted(bold(who.name), pools(who), wounds_of(who)) for who in event.party]
    how = small("Half of Strike went to Action, and Charge halved. Tokens and conditions are gone.")
    return Card(lines=[*lines, how], log="")


@prompt_card.register
def _respite(prompt: benefits.Respite, table: Table) -> Card:
    party = awaited(table, prompt)
    wanted = {benefit for who in party for benefit in benefits.wanted(who)}
    lines = [dotted(bold(w.name), f"action {sheet_of(w).action}", wounds_of(w)) for w in party]
    return Card(
        "Take one benefit each",
        [*lines, small("Choose before you next act in a conflict.")],
        controls=[Button(one, BENEFIT(prompt.id, one)) for one in Benefit if one in wanted],
        ping=ping_for(table, party),
        log="",
    )


@event_card.register
def _which_one(event: benefits.WhichOne, table: Table) -> Cards:
    options = [Option(name, BENEFIT(event.prompt.id, event.benefit, name)) for name in event.names]
    card = Card(f"{event.benefit}: which?", controls=one_of("Which?", options), private=True)
    return card.acting_as(event.who.id)
