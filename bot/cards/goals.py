"""Goals: on the board, attempted, achieved and ruled on."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Field, Form, Style, Tone
from bot.cards.markup import bold, dotted, esc, quote, small
from bot.cards.render import Cards, event_card, prompt_card
from rules.engine.play import Play
from rules.moves import goals
from rules.moves.goal_effects import target_of
from rules.moves.goals import Ruling
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import counted, listed, one_line, shorten

JUDGE = Action("goal.judge", goals.judge)
WRITE = Action("goal.write", goals.write_outcome)
RULE = Action("goal.rule", goals.rule)


def goal_line(table: Table, goal: Goal) -> str:
    if goal.open:
        return dotted(f"{bold(goal.title)}, needs {goal.difficulty + 1}", *_terms(table, goal))
    how = f"achieved by {esc(goal.achieved_by)}" if goal.achieved_by else "closed"
    waits = f"awaits {esc(goal.target_name or '')}" if goal.pending else ""
    mark, outcome = "✓" if goal.achieved_by else "✗", shorten(one_line(goal.outcome), 100)
    return dotted(f"{mark} {esc(goal.title)}", how, waits, esc(outcome))


def open_goals_warning(table: Table, *targets: Character) -> str:
    """For the card before a blow that could fell `targets`; blank if the conflict would go on."""
    names = [bold(goal.name) for goal in goals.at_stake(table, *targets)]
    if len(names) > 3:
        names[3:] = [f"{len(names) - 3} more"]
    return f"⚠️ This could end the conflict with {listed(names)} still open." if names else ""


def _terms(table: Table, goal: Goal) -> list[str]:
    terms = []
    target = target_of(table, goal)
    if name := esc(target.name if target else "" if goal.reverses else goal.target_name or ""):
        if goal.by:
            terms.append(f"{'weakens' if goal.by > 0 else 'restores'} {name} by {abs(goal.by)}")
        terms.append(f"gives {name} {esc(goal.adds)}" if goal.adds else "")
        terms.append(f"frees {name} of {esc(goal.lifts)}" if goal.lifts else "")
    if first := goals.blocker(table, goal):
        terms.append(f"{'after' if first.open else 'lost with'} {esc(first.name)}")
    if goal.rounds:
        terms.append(f"{counted(goal.rounds, table.game.round_name.lower())} left")
    return [*terms, "reversible" if goal.reversible else ""]


@event_card.register
def _set(event: goals.GoalSet, table: Table) -> Cards:
    return Card(lines=[f"Goal: {goal_line(table, event.goal)}"])


@event_card.register
def _settled(event: goals.GoalSettled, table: Table) -> Cards:
    return Card(f"{esc(event.goal.title)} is settled", [quote(event.goal.outcome)])


@prompt_card.register
def _verdict(prompt: goals.Verdict, table: Table) -> Card:
    who = table.characters[prompt.concerns]
    return Card(
        f"{esc(who.name)} attempts {esc(prompt.goal.title)}",
        [esc(prompt.roll)],
        controls=[
            Button("Achieved", JUDGE(prompt.id, True), Style.MAIN),
            Button("Not yet", JUDGE(prompt.id, False)),
        ],
    )


@prompt_card.register
def _outcome_wanted(prompt: goals.OutcomeWanted, table: Table) -> Card:
    goal = prompt.goal
    card = Card(
        f"{esc(goal.achieved_by or '')} achieves {esc(goal.title)}",
        [small("Say how it turns out. It need not be in your favour.")],
        Tone.GOOD,
        [Button("Outcome", outcome_form(prompt.id), Style.MAIN)],
    )
    return replace(card, settled=card.heading)


@prompt_card.register
def _ruling_wanted(prompt: goals.RulingWanted, table: Table) -> Card:
    return Card(
        f"{esc(prompt.goal.title)} was not achieved",
        [small("It stands at the status quo until the GM rules.")],
        controls=[
            Button(Ruling.STATUS_QUO, RULE(prompt.id, Ruling.STATUS_QUO)),
            Button(Ruling.STILL_POSSIBLE, RULE(prompt.id, Ruling.STILL_POSSIBLE)),
            Button(Ruling.OUTCOME, ruling_form(prompt.id)),
        ],
    )


@view("goal.outcome")
def outcome_form(play: Play, prompt: str) -> Form:
    goal = play.prompt(prompt, goals.OutcomeWanted).goal
    return Form(goal.name, WRITE(prompt), [Field("outcome", "Outcome")])


@view("goal.ruling")
def ruling_form(play: Play, prompt: str) -> Form:
    goal = play.prompt(prompt, goals.RulingWanted).goal
    return Form(goal.name, RULE(prompt, Ruling.OUTCOME), [Field("outcome", "Outcome")])
