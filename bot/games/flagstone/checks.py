"""Unopposed CRs: choosing one, and how it came out."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block
from bot.cards.card import Button, Card, Menu, Option
from bot.cards.panels import MY_TURN
from bot.cards.phrases import action_title, added
from bot.cards.render import Cards, event_card, refusal_card
from bot.cards.sheets import stand_in
from bot.games.flagstone.breath import health_offer
from bot.games.flagstone.sums import (
    chances,
    d20_with,
    footnote,
    margin_of,
    opening,
    potency_line,
    sum_of,
    tone_of,
)
from rules.engine.play import Play
from rules.games.flagstone.attempts import prepare
from rules.games.flagstone.gradient import PER_CIRCUMSTANCE, Grading
from rules.games.flagstone.moves import checks, economy
from rules.games.flagstone.moves.checks import Obstacle
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import SENSES, Use
from rules.message import Text, _, bold, dotted, joined, ngettext, spaced
from rules.state.table import Table

CHECK = Action("flagstone.check", checks.check_with)
GOAL = Action("flagstone.goal", checks.roll_for_goal)

_ROLLS = {checks.BASIC: _("basic"), **SENSES, Use.MOVEMENT: _("movement")}


@view("flagstone.checks")
def check_picker(play: Play, what: str = checks.BASIC) -> Card:
    who = economy.able(play)
    attempt = prepare(sheet_of(who), checks.typed_for(who, what), play.table.rules)
    bill = checks.own_turn_bill(play.table, who, attempt)
    grading, hurts = Grading.under(play.table.rules), bill.health if bill else 0
    difficulties = [
        Option(
            joined(" + ", (_("Difficulty {rank}", rank=rank.name), _circumstances(hard))),
            CHECK(what, rank, hard, hurts, checks.as_shown(attempt, obstacle, grading)),
            _(
                "Target {target}: {odds}",
                target=obstacle.target,
                odds=chances(checks.odds(attempt, obstacle, grading)),
            ),
        )
        for rank in Rank
        for hard in range(4)
        for obstacle in [Obstacle(rank, hard)]
    ]
    others = [
        Option(_ROLLS.get(one, one), check_picker(one))
        for one in checks.rollable(who)
        if one != what
    ]
    lines = [
        Arithmetic(dotted(d20_with(attempt.terms), _("costs {bill}", bill=bill) if bill else ""))
    ]
    controls = [Menu(_("Roll against…"), difficulties), Menu(_("Roll something else"), others)]
    title = _("Check: {what}", what=_ROLLS.get(what, what))
    card = Card(title, lines, controls=[*controls, Button(_("Back"), MY_TURN())])
    return card.acting_as(stand_in(play, who))


@event_card.register
def _checked(event: checks.Checked, table: Table | None) -> Cards:
    attempt, outcome = event.attempt, event.outcome
    subject = action_title(event.name, attempt.name, event.goal.title if event.goal else "")
    lines: list[Block] = [
        Arithmetic(sum_of(event.roll)),
        Arithmetic(dotted(_target(event), margin_of(outcome))),
        footnote(attempt, event.bill, opening(event.opens_with)),
        Arithmetic(potency_line(outcome)),
    ]
    card = Card(joined(": ", (subject, checks.verdict(outcome))), lines, tone_of(outcome))
    if not event.veiled:
        return card
    title = joined(
        ": ", (subject, _("it takes effect") if outcome.final else checks.verdict(outcome))
    )
    public = Card(title, [_("Numbers secret.")], tone_of(outcome, veiled=True))
    return [replace(card, private=True), public]


@refusal_card.register
def _needs_health(short: checks.GoalNeedsHealth) -> Card:
    return health_offer(short, GOAL(short.goal, short.what, short.bill.health))


def _target(event: checks.Checked) -> Text:
    base, hard = event.obstacle.base, event.obstacle.circumstances
    target = bold(event.obstacle.target)
    if event.goal:
        return _("Target {target}", target=target)
    source: Text = (
        _("difficulty {rank}", rank=base.name)
        if isinstance(base, Rank)
        else _("typed {number}", number=base)
    )
    cause = ngettext("for {count} circumstance", "for {count} circumstances", hard)
    source = spaced(source, added([(PER_CIRCUMSTANCE * hard, cause)]))
    return _("Target {target} ({source})", target=target, source=source)


def _circumstances(count: int) -> Text:
    return ngettext("{count} circumstance", "{count} circumstances", count) if count else ""
