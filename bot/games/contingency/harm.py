"""Harm, and getting back up."""

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Field, Form, Tone
from bot.cards.markup import bold, dice, dotted, esc, percent, small
from bot.cards.render import Cards, awaited, event_card, prompt_card
from bot.games.contingency.tension import pools_line
from rules.engine.play import Play
from rules.games.contingency import game, harm, moves
from rules.games.contingency.dice import LOST_FROM, chance_to_empty, lost, success
from rules.games.contingency.sheet import Hero, Pool
from rules.state.table import Table
from rules.text import NAME_LIMIT, counted

HARM = Action("cy.harm", moves.take_harm)
PAY_HARM = Action("cy.pay", moves.pay_harm)
MARK = Action("cy.mark", moves.mark)
NAME_TRAUMA = Action("cy.trauma", moves.name_trauma)


def gauges(hero: Hero) -> str:
    return dotted(*(hero.gauge(pool) for pool in Pool), "**Dropped**" if hero.dropped else "")


def risks(table: Table, hero: Hero) -> list[str]:
    """What harm to each pool could do."""
    doom = 1 - success(0) if table.rule(harm.EMPTY_POOL_CHECK) == "on" else 1
    return [
        f"**{hero.gauge(pool)}**: {percent(chance_to_empty(hero.dice(pool)))} to empty it"
        if hero.dice(pool)
        else f"**{hero.gauge(pool)}**: {percent(doom)} to force a retirement"
        for pool in Pool
    ]


@prompt_card.register
def _owed(prompt: harm.HarmOwed, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    cause = small(f"{esc(prompt.full)} had no room for a third mark.") if prompt.full else ""
    return Card(
        f"{esc(who.name)} takes harm. Which pool?",
        [*risks(table, who.sheet_as(Hero)), cause],
        controls=[Button(pool.label, PAY_HARM(prompt.id, pool)) for pool in Pool],
    )


@event_card.register
def _harmed(event: harm.Harmed, table: Table) -> Cards:
    hero, name, gone = event.who.sheet_as(Hero), esc(event.who.name), lost(event.faces)
    faces = dice(event.faces, lambda face: face >= LOST_FROM)
    lines = [dotted(faces, f"{counted(gone, 'die', 'dice')} lost" if gone else "nothing lost")]
    if hero.dice(event.pool):
        return Card(f"{name}: {hero.gauge(event.pool)}", lines, Tone.MIXED if gone else Tone.GOOD)
    lines.append(small("The Dropped act only by pushing, or with an assistant."))
    return Card(f"{name} is Dropped: {hero.gauge(event.pool)}", lines, Tone.BAD)


@event_card.register
def _empty_pool(event: harm.EmptyPoolHarmed, table: Table) -> Cards:
    name, check = esc(event.who.name), event.check
    cause = f"Harm to an empty {event.pool.label} pool"
    if check is None:
        return Card(f"{name} can take no more", [f"{cause}."], Tone.DIRE)
    faces = dice(check.faces, lambda face: face == check.read)
    lines = [faces, small(f"{cause}: the lower die needs {LOST_FROM} or more.")]
    if check.succeeded:
        return Card(f"{name} is spared, and still Dropped", lines, Tone.MIXED)
    return Card(f"{name} can take no more", lines, Tone.DIRE)


@event_card.register
def _rallied(event: game.Rallied, table: Table) -> Cards:
    return Card(lines=[dotted(gauges(event.who.sheet_as(Hero)), "+1d on the next action")], log="")


@event_card.register
def _returned(event: game.Returned, table: Table) -> Cards:
    who = event.who
    line = dotted(bold(who.name), gauges(who.sheet_as(Hero)), "no marks")
    name_it = Button(f"Name {who.name}'s Trauma", _trauma_form(who.id))
    return Card(lines=[line], controls=[name_it], log="")


@view("cy.trauma-form")
def _trauma_form(play: Play, who: str) -> Form:
    field = Field("trauma", "Trauma", hint="Such as: fear of fire", long=False, limit=NAME_LIMIT)
    return Form(moves.with_unnamed_trauma(play, who).name, NAME_TRAUMA(who), [field])


@event_card.register
def _recovered(event: game.Recovered, table: Table) -> Cards:
    pools = "pools refill" if event.long_rest else "each pool gets 1 die back"
    return Card(lines=[f"Marks are wiped, and {pools}.", small(pools_line(table))], log="")
