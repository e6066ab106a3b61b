"""Unopposed CRs: choosing one, and how it came out."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Menu, Option
from bot.cards.markup import action_title, dotted, esc
from bot.cards.panels import MY_TURN
from bot.cards.render import Cards, event_card, refusal_card
from bot.cards.sheets import stand_in
from bot.games.flagstone.breath import health_offer
from bot.games.flagstone.sums import (
    chances,
    footnote,
    margin_of,
    modifiers,
    opening,
    potency_line,
    sum_of,
    tone_of,
)
from rules.engine.play import Play
from rules.games.flagstone.attempts import prepare
from rules.games.flagstone.gradient import PER_CIRCUMSTANCE
from rules.games.flagstone.moves import checks, economy
from rules.games.flagstone.moves.checks import Obstacle
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_of
from rules.state.table import Table
from rules.text import counted

CHECK = Action("flagstone.check", checks.check_with)
GOAL = Action("flagstone.goal", checks.roll_for_goal)


@view("flagstone.checks")
def check_picker(play: Play, what: str = checks.BASIC) -> Card:
    who = economy.able(play)
    attempt = prepare(sheet_of(who), checks.typed_for(who, what))
    bill = checks.own_turn_bill(play.table, who, attempt)
    graded = checks.uses_gradient(play.table)
    difficulties = [
        Option(
            f"Difficulty {rank.name}" + (f" + {counted(hard, 'circumstance')}" if hard else ""),
            CHECK(what, rank, hard, bool(bill and bill.health)),
            f"Target {obstacle.target}: {chances(checks.odds(attempt, obstacle, graded))}",
        )
        for rank in Rank
        for hard in range(4)
        for obstacle in [Obstacle(rank, hard)]
    ]
    others = [Option(name, check_picker(name)) for name in checks.rollable(who) if name != what]
    lines = [dotted(f"d20{modifiers(attempt.terms)}", f"costs {bill}" if bill else "")]
    controls = [Menu("Roll against…", difficulties), Menu("Roll something else", others)]
    card = Card(f"Check: {esc(what)}", lines, controls=[*controls, Button("Back", MY_TURN())])
    return card.acting_as(stand_in(play, who))


@event_card.register
def _checked(event: checks.Checked, table: Table | None) -> Cards:
    attempt, outcome = event.attempt, event.outcome
    subject = action_title(event.name, attempt.name, event.goal.title if event.goal else "")
    lines = [
        sum_of(event.roll),
        dotted(f"Target {_target(event)}", margin_of(outcome)),
        footnote(attempt, event.bill, opening(event.opens_with)),
        potency_line(outcome),
    ]
    card = Card(f"{subject}: {checks.verdict(outcome)}", lines, tone_of(outcome))
    if not event.veiled:
        return card
    result = "it takes effect" if outcome.final else "complete failure"
    public = Card(f"{subject}: {result}", ["Numbers secret."], tone_of(outcome, veiled=True))
    return [replace(card, private=True), public]


@refusal_card.register
def _needs_health(short: checks.GoalNeedsHealth) -> Card:
    return health_offer(short, GOAL(short.goal, short.what, True))


def _target(event: checks.Checked) -> str:
    base, hard = event.obstacle.base, event.obstacle.circumstances
    source = f"difficulty {base.name}" if isinstance(base, Rank) else f"typed {base}"
    if hard:
        source += f" + {PER_CIRCUMSTANCE * hard} for {counted(hard, 'circumstance')}"
    return f"**{event.obstacle.target}**" + ("" if event.goal else f" ({source})")
