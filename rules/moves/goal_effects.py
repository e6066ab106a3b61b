"""What a goal does to a combatant once it is achieved."""

from typing import Any

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, code, signed, spaced
from rules.moves import effects
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import fold, matches, pick_word


def target_of(table: Table, goal: Goal) -> Character | None:
    """Its target or, once they have gone, the foe who has come in under their name."""
    if target := table.characters.get(goal.target or ""):
        return target
    if goal.target_name is None or goal.reverses:
        return None
    seated = (table.characters[seat.character] for seat in table.seats)
    name = fold(goal.target_name)
    return next((who for who in seated if not who.is_pc and fold(who.name) == name), None)


def require_can_weaken(play: Play, goal: Goal) -> None:
    """Refuse now, on a copy of the table, what would otherwise fail once the goal is won."""
    if goal.by and (target := target_of(play.table, goal)):
        play.game.weaken(Play(play.table, play.actor, play.dice, play.records), target, goal.by)


def pool_named(who: Character, typed: str) -> str:
    if not (pools := who.sheet.spendable()):
        raise RuleError(_("{who} has no pool for a goal to change.", who=who))
    return pick_word(typed, pools, _("pool"))


def take_effect(play: Play, goal: Goal, target: Character) -> dict[str, Any]:
    """Returns the fields of a goal that would undo just what this one changed."""
    by = play.game.room_to_weaken(target, goal.by) if goal.by else 0
    adds = goal.adds if goal.adds and not effects.has(target, goal.adds) else None
    meant = matches(goal.lifts or "", ((e.name, e) for e in target.effects), whole=True)
    lifted = meant[0][1] if len(meant) == 1 else None
    if goal.by:
        number = play.game.weaken(play, target, by)
        play.note(_weakened(target, goal.by, number))
    change = _change_pool(play, play.fresh(target), goal.pool, goal.change) if goal.pool else 0
    if adds:
        play.game.add_condition(play, target, adds, goal.lasting)
        effects.note_start(play, [target], adds)
    if lifted:
        effects.lift(play, target, lifted.name)
        effects.note_end(play, target, lifted.name)
    return {
        "target": target.id,
        # The board would tell how little a secret foe had left to lose.
        "by": -(goal.by if target.veiled else by),
        "pool": goal.pool,
        "change": -(goal.change if target.veiled else change),
        "adds": lifted and lifted.name,
        "lasting": lifted and lifted.rounds,
        "lifts": adds,
    }


def _change_pool(play: Play, who: Character, pool: str, change: int) -> int:
    """As far as the pool has room, which is what it returns."""
    if (gauge := who.sheet.spendable().get(pool)) is None:
        play.note(_("{who} has no {pool} to change.", who=who, pool=code(pool)))
        return 0
    now = max(min(gauge.now + change, max(gauge.most, gauge.now)), gauge.least)
    play.change(who, sheet=who.sheet.holding(pool, now))
    amount = signed(change) if who.veiled else spaced(gauge.now, "→", now)
    play.note(_("{who}: {changes}.", who=who, changes=spaced(code(pool), amount)))
    return now - gauge.now


def _weakened(who: Character, by: int, number: Text) -> Text:
    if who.veiled:
        return _("{who} weakened.", who=who) if by > 0 else _("{who} restored.", who=who)
    if by > 0:
        return _("{who} weakened: {number}.", who=who, number=number)
    return _("{who} restored: {number}.", who=who, number=number)


def take_pending_effects(play: Play, newcomer: Character) -> None:
    for goal in [goal for goal in play.scene.goals if goal.pending]:
        if (target := target_of(play.table, goal)) is None or target.id != newcomer.id:
            continue
        try:
            undoing = take_effect(play, goal, target)
        except RuleError as error:
            undoing = {}
            play.note(spaced(_("{goal} has no effect.", goal=goal.title), error.message))
        changed = {g.id: g.evolve(**undoing) for g in play.scene.goals if g.reverses == goal.name}
        changed[goal.id] = goal.evolve(pending=False, target=target.id)
        play.change_scene(goals=[changed.get(old.id, old) for old in play.scene.goals])
