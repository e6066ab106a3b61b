"""What a goal does to a combatant once it is achieved."""

from rules.table.goal import Goal
from rules.table.moves import effects
from rules.table.play import Play


def require_can_weaken(play: Play, goal: Goal) -> None:
    """Refuse now, on a copy of the table, what would otherwise fail once the goal is won."""
    if goal.by and (target := play.table.characters.get(goal.target or "")):
        play.game.weaken(Play(play.table, play.actor, play.dice, play.records), target, goal.by)


def take_effect(play: Play, goal: Goal) -> Goal:
    """Returns the goal, less any condition that it turned out not to change."""
    if (target := play.table.characters.get(goal.target or "")) is None:
        return goal
    adds = goal.adds if goal.adds and not effects.has(target, goal.adds) else None
    lifts = goal.lifts if goal.lifts and effects.has(target, goal.lifts) else None
    if goal.by:
        number = play.game.weaken(play, target, goal.by)
        now = f": {number}" if not target.veiled else ""
        play.note(f"{target.name} {'weakened' if goal.by > 0 else 'restored'}{now}.")
    if adds:
        play.game.add_condition(play, target, adds, None)
        play.note(f"{target.name} has {adds}.")
    if lifts:
        effects.lift(play, target, lifts)
        play.note(f"{lifts} ends for {target.name}.")
    return goal.evolve(adds=adds, lifts=lifts)
