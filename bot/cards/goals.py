"""Goals: on the board, attempted, achieved and ruled on."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Quote, Small
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.forms import Field, Form
from bot.cards.render import Cards, event_card, prompt_card
from rules.engine.play import Play
from rules.message import Text, _, abridged, bold, code, dotted, signed, spaced
from rules.moves import goal_setting, goals
from rules.moves.goal_effects import target_of
from rules.moves.goals import Ruling
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import one_line, shorten

JUDGE = Action("goal.judge", goals.judge)
WRITE = Action("goal.write", goals.write_outcome)
REVEAL = Action("goal.reveal", goal_setting.reveal)
RULE = Action("goal.rule", goals.rule)


def goal_line(table: Table, goal: Goal) -> Text:
    return goal_words(goal, terms_of(table, goal))


def terms_of(table: Table, goal: Goal) -> tuple[Text, ...]:
    return tuple(_terms(table, goal)) if goal.open else ()


def goal_words(goal: Goal, terms: tuple[Text, ...]) -> Text:
    if goal.open:
        needs = _("{goal}, needs {number}", goal=bold(goal.title), number=goal.difficulty + 1)
        return dotted(needs, *terms)
    outcome = goal.outcome
    return dotted(
        spaced("✓" if goal.achieved_by else "✗", goal.title),
        _("achieved by {who}", who=goal.achieved_by) if goal.achieved_by else _("closed"),
        _("awaits {who}", who=goal.target_name or "") if goal.pending else "",
        shorten(one_line(outcome), 100) if isinstance(outcome, str) else outcome,
    )


def open_goals_warning(table: Table, *targets: Character) -> Text:
    """For the card before a blow that could fell `targets`; blank if the conflict would go on."""
    names = abridged([bold(goal.name) for goal in goals.at_stake(table, *targets)], 3)
    warning = _("This could end the conflict with {goals} still open.", goals=names)
    return spaced("⚠️", warning) if names else ""


def _terms(table: Table, goal: Goal) -> Iterator[Text]:
    if who := target_of(table, goal) or (None if goal.reverses else goal.target_name):
        if goal.by > 0:
            yield _("weakens {who} by {number}", who=who, number=goal.by)
        elif goal.by:
            yield _("restores {who} by {number}", who=who, number=-goal.by)
        if goal.pool and goal.change:
            yield _(
                "{change} {pool} for {who}",
                change=signed(goal.change),
                pool=code(goal.pool),
                who=who,
            )
        if goal.adds:
            yield _("gives {who} {effect}", who=who, effect=goal.adds)
        if goal.lifts:
            yield _("frees {who} of {effect}", who=who, effect=goal.lifts)
    if goal.ticks and (clock := table.campaign.clock(goal.clock)):
        yield _("ticks {clock} by {number}", clock=clock.name, number=goal.ticks)
    if first := goals.blocker(table, goal):
        name = first.name
        yield _("after {goal}", goal=name) if first.open else _("lost with {goal}", goal=name)
    if goal.rounds:
        yield _("{time} left", time=table.game.round_words.counted(goal.rounds))
    if goal.reversible:
        yield _("reversible")


@event_card.register
def _set(event: goals.GoalSet, table: Table) -> Cards:
    return Card(lines=[_("Goal: {goal}", goal=goal_line(table, event.goal))])


@event_card.register
def _hidden(event: goal_setting.GoalHidden, table: Table) -> Cards:
    lines: list[Block] = [
        _("Hidden goal: {goal}", goal=goal_line(table, event.goal)),
        Small(_("Only GMs know of it. It goes unseen if the conflict closes first.")),
    ]
    return Card(lines=lines, controls=[Button(_("Reveal"), REVEAL(event.goal.id))])


@event_card.register
def _settled(event: goals.GoalSettled, table: Table) -> Cards:
    return Card(_("{goal} is settled", goal=event.goal.title), [Quote(event.goal.outcome)])


@prompt_card.register
def _verdict(prompt: goals.Verdict, table: Table) -> Card:
    who = table.characters[prompt.concerns]
    return Card(
        _("{who} attempts {goal}", who=who, goal=prompt.goal.title),
        [Arithmetic(prompt.roll)],
        controls=[
            Button(_("Achieved"), JUDGE(prompt.id, True), Style.MAIN),
            Button(_("Not yet"), JUDGE(prompt.id, False)),
        ],
    )


@prompt_card.register
def _outcome_wanted(prompt: goals.OutcomeWanted, table: Table) -> Card:
    goal = prompt.goal
    card = Card(
        _("{who} achieves {goal}", who=goal.achieved_by or "", goal=goal.title),
        [Small(_("Say how it turns out. It need not be in your favour."))],
        Tone.GOOD,
        [Button(_("Outcome"), outcome_form(prompt.id), Style.MAIN)],
    )
    return replace(card, settled=card.heading)


@prompt_card.register
def _ruling_wanted(prompt: goals.RulingWanted, table: Table) -> Card:
    return Card(
        _("{goal} was not achieved", goal=prompt.goal.title),
        [Small(_("It stands at the status quo until the GM rules."))],
        controls=[
            Button(Ruling.STATUS_QUO, RULE(prompt.id, Ruling.STATUS_QUO)),
            Button(Ruling.STILL_POSSIBLE, RULE(prompt.id, Ruling.STILL_POSSIBLE)),
            Button(Ruling.OUTCOME, ruling_form(prompt.id)),
        ],
    )


@view("goal.outcome")
def outcome_form(play: Play, prompt: str) -> Form:
    goal = play.prompt(prompt, goals.OutcomeWanted).goal
    return Form(goal.name, WRITE(prompt), [Field("outcome", _("Outcome"))])


@view("goal.ruling")
def ruling_form(play: Play, prompt: str) -> Form:
    goal = play.prompt(prompt, goals.RulingWanted).goal
    return Form(goal.name, RULE(prompt, Ruling.OUTCOME), [Field("outcome", _("Outcome"))])
