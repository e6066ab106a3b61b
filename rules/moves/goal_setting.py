"""A GM puts goals on the board or keeps them hidden, edits them and takes them off."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import clocks, goals, hidden_goals
from rules.moves.character_lookup import find_combatant
from rules.moves.goal_effects import pool_named, require_can_weaken
from rules.state.goal import MAX_GOALS, Goal
from rules.text import clean_name, clean_story, fold, pick


class GoalHidden(Event):
    goal: Goal


def add(
    play: Play,
    name: str,
    difficulty: int,
    *,
    weakens: str | None = None,
    by: int | None = None,
    adds: str | None = None,
    lifts: str | None = None,
    after: str | None = None,
    reversible: bool = False,
    rounds: int | None = None,
    otherwise: str | None = None,
    pool: str | None = None,
    change: int | None = None,
    clock: str | None = None,
    ticks: int | None = None,
    secret: bool = False,
) -> None:
    conflict = play.conflict
    play.require_gm(_("add a goal to {conflict}", conflict=conflict.called))
    if not weakens and (by or adds or lifts or pool):
        raise RuleError(_("Say whom this goal affects, with the option “weakens”."))
    if bool(pool) != bool(change):
        raise RuleError(_("Give “pool” and “change” together, as in change:-2."))
    if ticks is not None and not (clock and ticks):
        raise RuleError(_("“ticks” needs a “clock”, and a number other than 0."))
    if otherwise and not rounds:
        raise RuleError(_("Say how long this goal stays open, with the option “rounds”."))
    target = find_combatant(play, weakens) if weakens else None
    goal = Goal(
        id=play.dice.token(8),
        name=_free_name(play, clean_name(name).removesuffix(f" [{difficulty}]")),
        difficulty=difficulty,
        after=(_find(play, after) if secret else goals.find(play.table, after)).id
        if after
        else None,
        reversible=reversible,
        rounds=rounds,
        otherwise=clean_story(otherwise or ""),
        target=target.id if target else None,
        target_name=target.name if target and not target.is_pc else None,
        by=by if by is not None else int(bool(weakens and not (adds or lifts or pool))),
        pool=pool_named(target, pool) if target and pool else None,
        change=change or 0,
        clock=clocks.on_show(play, clock).id if clock else None,
        ticks=ticks or int(bool(clock)),
        adds=clean_name(adds) if adds else None,
        lifts=clean_name(lifts) if lifts else None,
    )
    require_can_weaken(play, goal)
    if secret:
        _hide(play, goal)
    else:
        goals.put_up(play, goal)
        play.emit(goals.GoalSet(goal))


def reveal(play: Play, goal: str) -> None:
    play.require_gm(_("reveal a goal"))
    hidden = hidden_goals.every(play)
    found = _find(play, goal) if hidden else None
    if found is None or found not in hidden:
        raise RuleError(_("That is no hidden goal. /goal add makes one with secret:True."))
    if first := next((other for other in hidden if other.id == found.after), None):
        raise RuleError(_("It comes after {goal}. Reveal that one first.", goal=first.name))
    goals.free_name(play, found.name)
    _take_out(play, found)
    goals.put_up(play, found)
    play.emit(goals.GoalSet(found))


def edit(
    play: Play,
    goal: str,
    name: str | None = None,
    difficulty: int | None = None,
    rounds: int | None = None,
    by: int | None = None,
    change: int | None = None,
) -> None:
    play.require_gm(_("edit a goal"))
    old = goals.require_open(_find(play, goal))
    if name is not None:
        name = clean_name(name) if fold(name) == fold(old.name) else _free_name(play, name)
    given = {"name": name, "difficulty": difficulty, "rounds": rounds, "by": by, "change": change}
    changes = {field: value for field, value in given.items() if value is not None}
    if not changes:
        raise RuleError(_("Say what to change: name, difficulty, rounds, by or change."))
    if by and old.target is None:
        raise RuleError(
            _("{goal} weakens nobody. Remove it, and add it with “weakens”.", goal=old.name)
        )
    if change and old.pool is None:
        raise RuleError(
            _("{goal} changes no pool. Remove it, and add it with “pool”.", goal=old.name)
        )
    edited = old.evolve(**changes)
    require_can_weaken(play, edited)
    if old in hidden_goals.every(play):
        _hide(play, edited)
    else:
        play.emit(goals.GoalSet(goals.update(play, edited)))


def remove(play: Play, goal: str) -> None:
    play.require_gm(_("remove a goal"))
    gone = _find(play, goal)
    if gone in hidden_goals.every(play):
        _take_out(play, gone)
        play.private = True
        play.note(_("{goal} is gone, unseen.", goal=gone.title))
    else:
        goals.take_down(play, gone)
        play.note(_("{goal} is off the board.", goal=gone.title))


def _find(play: Play, typed: str) -> Goal:
    """For a GM, who can also name the hidden ones."""
    hidden = hidden_goals.every(play)
    if not hidden:
        return goals.find(play.table, typed)
    every = (*play.scene.goals, *hidden)
    named = [(goal.name, goal) for goal in every]
    by_id = next((goal for goal in every if goal.id == typed), None)
    return by_id or pick(goals.untitled(typed, named), named, _("goal"))


def _free_name(play: Play, name: str) -> str:
    name = goals.free_name(play, name)
    if any(fold(goal.name) == fold(name) for goal in hidden_goals.every(play)):
        raise RuleError(_("A hidden goal is called {name}. Use /goal reveal.", name=name))
    return name


def _hide(play: Play, goal: Goal) -> None:
    others = _besides(play, goal)
    if len(others) >= MAX_GOALS:
        raise RuleError(
            _("A conflict holds {most} hidden goals. Use /goal remove.", most=MAX_GOALS)
        )
    hidden_goals.keep(play, [*others, goal])
    play.private = True
    play.emit(GoalHidden(goal))


def _take_out(play: Play, goal: Goal) -> None:
    hidden_goals.keep(play, _besides(play, goal))


def _besides(play: Play, goal: Goal) -> list[Goal]:
    return [one for one in hidden_goals.every(play) if one.id != goal.id]
