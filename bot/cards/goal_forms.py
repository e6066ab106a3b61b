"""A GM puts up goals, changes them and takes them down."""

from collections.abc import Iterator
from typing import Annotated

import pydantic

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option
from bot.cards.form_parts import Rounds, choices_of, name_field, short_field
from bot.cards.forms import Checkbox, Choice, Field, Form, Part, Pick, number_field
from bot.cards.goals import REVEAL, goal_line
from bot.cards.homes import Home, beneath
from rules.engine.play import Play
from rules.message import _, joined
from rules.moves import goal_setting, goals, hidden_goals
from rules.state.goal import MAX_CHANGE, MAX_DIFFICULTY

Difficulty = Annotated[int, pydantic.Field(ge=0, le=MAX_DIFFICULTY)]
By = Annotated[int, pydantic.Field(ge=-99, le=99)]
Change = Annotated[int, pydantic.Field(ge=-MAX_CHANGE, le=MAX_CHANGE)]

_ROUNDS = number_field("rounds", _("Rounds"), about=_("How long it stays open, if it runs out"))


def _add(
    play: Play,
    name: str,
    difficulty: Difficulty,
    weakens: str | None = None,
    rounds: Rounds | None = None,
    reversible: bool = False,
    after: str | None = None,
    otherwise: str = "",
    adds: str = "",
    lifts: str = "",
    pool: str = "",
    change: Change | None = None,
    secret: bool = False,
    clock: str | None = None,
    ticks: By | None = None,
) -> None:
    goal_setting.add(
        play,
        name,
        difficulty,
        weakens=weakens,
        rounds=rounds,
        reversible=reversible,
        after=after,
        otherwise=otherwise.strip(),
        adds=adds.strip(),
        lifts=lifts.strip(),
        pool=pool.strip(),
        change=change,
        secret=secret,
        clock=clock,
        ticks=ticks,
    )


def _edit(
    play: Play,
    goal: str,
    name: str,
    difficulty: Difficulty,
    rounds: Rounds | None = None,
    by: By | None = None,
) -> None:
    goal_setting.edit(play, goal, name, difficulty, rounds, by)


ADD = Action("goal.add", _add)
EDIT = Action("goal.edit", _edit)
REMOVE = Action("goal.remove", goal_setting.remove)


def goal_options(play: Play) -> Iterator[Option]:
    if play.in_conflict or play.scene.goals:
        yield Option(_("Goals"), goals_card(), _("Edit or remove one, or add one with more to it"))


@view("goal.list")
def goals_card(play: Play) -> Card:
    play.require_gm(_("edit a goal"))
    listed = play.scene.goals
    edits = [Option(_("Edit {goal}", goal=g.title), edit_form(g.id)) for g in listed if g.open]
    hidden = hidden_goals.every(play)
    removals = [Option(_("Remove {goal}", goal=g.title), REMOVE(g.id)) for g in (*listed, *hidden)]
    reveals = [Option(_("Reveal {goal}", goal=g.title), REVEAL(g.id)) for g in hidden]
    controls: list[Control] = [Menu(_("Edit a goal"), edits), Menu(_("Remove a goal"), removals)]
    controls.append(Menu(_("Reveal a hidden goal"), reveals))
    if play.in_conflict:
        controls.append(Button(_("Add timed or chained goal"), chained_form()))
        controls.append(Button(_("Add hidden goal"), hidden_form()))
    if play.table.combatants():
        controls.append(Button(_("Add goal with a condition"), condition_form()))
    if any(who.sheet.spendable() for who in play.table.combatants()):
        controls.append(Button(_("Add goal that changes a pool"), pool_form()))
    if play.in_conflict and play.campaign.clocks:
        controls.append(Button(_("Add goal that ticks a clock"), ticking_form()))
    lines = [goal_line(play.table, goal) for goal in listed]
    return beneath(play, Home.GM, Card(_("Goals"), lines, controls=controls))


@view("goal.form")
def goal_form(play: Play) -> Form:
    about = _("Achieving it makes them easier to beat, by 1")
    weakens = Pick("weakens", _("Weakens"), _targets(play), required=False, about=about)
    reversible = Checkbox("reversible", _("Reversible"), about=_("It can be won back"))
    return _new(play, weakens, _ROUNDS, reversible)


@view("goal.form.chained")
def chained_form(play: Play) -> Form:
    earlier = [Choice(goal.id, goal.name) for goal in goals.open_goals(play.table)]
    about = _("A goal that must be achieved first")
    otherwise = Field("otherwise", _("When the rounds run out"), required=False)
    after = Pick("after", _("After"), earlier, required=False, about=about)
    return _new(play, after, _ROUNDS, otherwise)


@view("goal.form.condition")
def condition_form(play: Play) -> Form:
    return _new(
        play,
        Pick("weakens", _("Affects"), _targets(play)),
        short_field("adds", _("Gives them"), hint=_("A condition")),
        short_field("lifts", _("Frees them of"), hint=_("A condition")),
    )


@view("goal.form.clock")
def ticking_form(play: Play) -> Form:
    clocks = [Choice(clock.id, clock.name) for clock in play.campaign.clocks]
    about = _("A negative number clears them")
    return _new(
        play, Pick("clock", _("Ticks"), clocks), number_field("ticks", _("Segments"), 1, about)
    )


@view("goal.form.hidden")
def hidden_form(play: Play) -> Form:
    weakens = Pick("weakens", _("Weakens"), _targets(play), required=False)
    secret = Checkbox("secret", _("Hidden"), True, _("Only GMs know of it, until one reveals it"))
    return _new(play, weakens, _ROUNDS, secret)


@view("goal.form.pool")
def pool_form(play: Play) -> Form:
    pools = dict.fromkeys(pool for who in play.table.combatants() for pool in who.sheet.spendable())
    about = _("What it gains, or with a minus loses")
    return _new(
        play,
        Pick("weakens", _("Affects"), _targets(play)),
        short_field("pool", _("Pool"), hint=joined(", ", list(pools)[:4])),
        number_field("change", _("Change"), about=about, required=True),
    )


@view("goal.edit.form")
def edit_form(play: Play, goal: str) -> Form:
    play.require_gm(_("edit a goal"))
    old = goals.require_open(goals.find(play.table, goal))
    parts = [
        name_field(old.name),
        _difficulty(old.difficulty),
        number_field(
            "rounds", _("Rounds"), about=_("How much longer it stays open, if that changes")
        ),
        *([number_field("by", _("Weakens by"), old.by)] if old.target else []),
    ]
    return Form(old.name, EDIT.begun(old.id), parts)


def _new(play: Play, *more: Part) -> Form:
    play.require_gm(_("add a goal to {conflict}", conflict=play.conflict.called))
    return Form(_("Add goal"), ADD.begun(), [name_field(), _difficulty(), *more])


def _difficulty(default: int | None = None) -> Field:
    about = _("The number to beat; a tie fails")
    return number_field("difficulty", _("Difficulty"), default, about, required=True)


def _targets(play: Play) -> list[Choice]:
    foes_first = sorted(play.table.combatants(), key=lambda who: who.is_pc)
    return choices_of(foes_first)
