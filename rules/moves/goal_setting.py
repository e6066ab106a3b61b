"""A GM puts goals on the board, edits them and takes them off."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import goals
from rules.moves.character_lookup import find_combatant
from rules.moves.goal_effects import require_can_weaken
from rules.state.goal import Goal
from rules.text import clean_name, clean_story, fold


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
) -> None:
    conflict = play.conflict
    play.require_gm(_("add a goal to {conflict}", conflict=conflict.called))
    if not weakens and (by or adds or lifts):
        raise RuleError(_("Say whom this goal affects, with the option “weakens”."))
    if otherwise and not rounds:
        raise RuleError(_("Say how long this goal stays open, with the option “rounds”."))
    target = find_combatant(play, weakens) if weakens else None
    goal = Goal(
        id=play.dice.token(8),
        name=goals.free_name(play, clean_name(name).removesuffix(f" [{difficulty}]")),
        difficulty=difficulty,
        after=goals.find(play.table, after).id if after else None,
        reversible=reversible,
        rounds=rounds,
        otherwise=clean_story(otherwise or ""),
        target=target.id if target else None,
        target_name=target.name if target and not target.is_pc else None,
        by=by if by is not None else int(bool(weakens and not adds and not lifts)),
        adds=clean_name(adds) if adds else None,
        lifts=clean_name(lifts) if lifts else None,
    )
    require_can_weaken(play, goal)
    goals.put_up(play, goal)
    play.emit(goals.GoalSet(goal))


def edit(
    play: Play,
    goal: str,
    name: str | None = None,
    difficulty: int | None = None,
    rounds: int | None = None,
    by: int | None = None,
) -> None:
    play.require_gm(_("edit a goal"))
    old = goals.require_open(goals.find(play.table, goal))
    if name is not None:
        name = clean_name(name) if fold(name) == fold(old.name) else goals.free_name(play, name)
    given = {"name": name, "difficulty": difficulty, "rounds": rounds, "by": by}
    changes = {field: value for field, value in given.items() if value is not None}
    if not changes:
        raise RuleError(_("Say what to change: name, difficulty, rounds or by."))
    if by and old.target is None:
        raise RuleError(
            _("{goal} weakens nobody. Remove it, and add it with “weakens”.", goal=old.name)
        )
    edited = goals.update(play, old.evolve(**changes))
    require_can_weaken(play, edited)
    play.emit(goals.GoalSet(edited))


def remove(play: Play, goal: str) -> None:
    play.require_gm(_("remove a goal"))
    gone = goals.find(play.table, goal)
    goals.take_down(play, gone)
    play.note(_("{goal} is off the board.", goal=gone.title))
