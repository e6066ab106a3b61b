"""Goals, from Anima Prime, in every game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import LabelledEnum, Text, _, joined
from rules.moves import clocks
from rules.moves.goal_effects import take_effect, target_of
from rules.moves.seating import acting
from rules.state.character import Character, Side
from rules.state.goal import MAX_GOALS, Goal
from rules.state.prompt import Lasts, Prompt
from rules.state.table import Table
from rules.stored_message import StoredText
from rules.text import (
    NAME_LIMIT,
    clean_name,
    clean_story,
    fold,
    may_be_id,
    names_any,
    pick,
    shorten,
)

_SIDES = (Side.FOE, Side.PARTY)
_STATUS_QUO = _("Things stay as they were.")


class Verdict(Prompt):
    """The game has no rule for goals, so the GM reads the roll."""

    kind: Literal["goal.verdict"] = "goal.verdict"
    about: ClassVar[Text] = _("judge a goal attempt")

    concerns: str
    goal: Goal
    roll: StoredText

    def subject(self, characters: Mapping[str, Character]) -> Text:
        return joined(": ", (super().subject(characters), self.goal.name))


class OutcomeWanted(Prompt):
    kind: Literal["goal.outcome"] = "goal.outcome"
    about: ClassVar[Text] = _("a goal's outcome")
    lasts: ClassVar[Lasts] = Lasts.FOR_GOOD

    goal: Goal

    def subject(self, characters: Mapping[str, Character]) -> str:
        return self.goal.name


class RulingWanted(Prompt):
    """A goal was open at the close. It stands at the status quo until the GM rules."""

    kind: Literal["goal.ruling"] = "goal.ruling"
    about: ClassVar[Text] = _("rule on an open goal")
    lasts: ClassVar[Lasts] = Lasts.FOR_GOOD

    goal: Goal

    def subject(self, characters: Mapping[str, Character]) -> str:
        return self.goal.name


class Ruling(LabelledEnum):
    STATUS_QUO = "status_quo", _("Status quo")
    STILL_POSSIBLE = "still_possible", _("Still possible")
    OUTCOME = "outcome", _("Outcome")

    @classmethod
    def _missing_(cls, value: object) -> "Ruling | None":
        """As the buttons that 0.1.0 posted say it."""
        return cls.__members__.get(str(value).upper().replace(" ", "_"))


class GoalSet(Event):
    goal: Goal


class GoalSettled(Event):
    goal: Goal


def attempt(play: Play, goal: str, skill: str | None = None, dice: int | None = None) -> None:
    wanted, who = in_reach(play.table, goal), acting(play)
    require_standing(play, who)
    play.game.attempt_goal(play, who, wanted, skill or "", dice)


def require_standing(play: Play, who: Character) -> None:
    if play.in_conflict and play.game.is_out(who):
        raise RuleError(_("{who} is out of the fight, so cannot attempt a goal.", who=who))


def ask_verdict(play: Play, who: Character, goal: Goal, roll: Text) -> None:
    if who.veiled:
        play.whisper(joined(": ", (who, roll)))
        roll = _("Numbers secret.")
    play.ask(Verdict(concerns=who.id, goal=goal, roll=roll))


def judge(play: Play, prompt: str, achieved: bool) -> None:
    verdict = play.answer(prompt, Verdict)
    goal = find(play.table, verdict.goal.id)
    if achieved:
        achieve(play, goal, play.fresh(verdict.concerns))
    else:
        play.note(_("Not yet: {goal} stays open.", goal=goal.title))


def achieve(play: Play, goal: Goal, who: Character) -> None:
    """Lock the goal and apply it at once. Its achiever then says how it turns out."""
    goal = update(play, attemptable(play, goal.id).evolve(achieved_by=who.label))
    _drop_verdicts(play, goal)
    # An ally is gone after the conflict, so its player is asked through their own character.
    same_player = [pc for pc in play.table.party() if who.owner and pc.owner == who.owner]
    writers = [who] if who.is_pc else same_player[:1]
    play.ask(OutcomeWanted(characters=tuple(pc.id for pc in writers), goal=goal))
    play.chronicle(_("{who} achieved {goal}.", who=who, goal=goal.title))
    undoing = {}
    if target := target_of(play.table, goal):
        undoing = take_effect(play, update(play, goal.evolve(target=target.id)), target)
    elif goal.target_name and not goal.reverses:
        update(play, goal.evolve(pending=True))
        play.note(_("{who} is not here. It takes effect when they come in.", who=goal.target_name))
    if clock := play.campaign.clock(goal.clock):
        undoing |= {"clock": clock.id, "ticks": -clocks.advance(play, clock, goal.ticks)}
    if goal.reversible:
        _open_the_opposite(play, goal, undoing)


def write_outcome(play: Play, prompt: str, outcome: str = "") -> None:
    _settle(play, play.answer(prompt, OutcomeWanted).goal, _written(outcome))


def rule(play: Play, prompt: str, ruling: Ruling, outcome: str = "") -> None:
    goal = play.answer(prompt, RulingWanted).goal
    if ruling is Ruling.STILL_POSSIBLE:
        put_up(play, goal.evolve(name=free_name(play, goal.name)))
        play.note(_("{goal} is still possible, and carries on.", goal=goal.title))
    else:
        _settle(play, goal, _written(outcome) if ruling is Ruling.OUTCOME else _STATUS_QUO)


def rule_by_name(play: Play, goal: str, ruling: Ruling | None, outcome: str | None) -> None:
    """`/goal rule`: as the buttons do, or to settle a goal that is still on the board."""
    play.require_gm(_("rule on a goal"))
    ruling = ruling or Ruling.OUTCOME
    if (ruling is Ruling.OUTCOME) != bool(outcome):
        raise RuleError(_("Either pick Status quo or Still possible, or type the outcome."))
    waiting: list[tuple[str, RulingWanted | Goal]]
    waiting = [(prompt.goal.name, prompt) for prompt in play.table.prompts(RulingWanted)]
    waiting += [(on_board.name, on_board) for on_board in open_goals(play.table)]
    found = pick(untitled(goal, waiting), waiting, _("open goal"))
    if isinstance(found, RulingWanted):
        rule(play, found.id, ruling, outcome or "")
    elif ruling is Ruling.STILL_POSSIBLE:
        raise RuleError(
            _("{goal} is open already. Players try it with /goal attempt.", goal=found.name)
        )
    else:
        _drop_verdicts(play, found)
        settled = update(play, found.evolve(rounds=0))
        _settle(play, settled, _written(outcome) if outcome else _STATUS_QUO)


def tick(play: Play) -> None:
    """A new round has begun."""
    for goal in open_goals(play.table):
        if goal.rounds is not None:
            goal = update(play, goal.evolve(rounds=goal.rounds - 1))
            if not goal.open:
                _drop_verdicts(play, goal)
                _settle(play, goal, goal.otherwise or _("Time ran out."))


def ask_rulings(play: Play) -> None:
    unsettled = [goal for goal in play.scene.goals if goal.open]
    play.change_scene(goals=())
    for goal in unsettled:
        # Foes are gone by now, and may have been renamed since the goal was set.
        if goal.target_name and play.before and (foe := target_of(play.before, goal)):
            goal = goal.evolve(target_name=foe.name)
        play.ask(RulingWanted(goal=goal))


def clear_settled(play: Play) -> None:
    kept = open_goals(play.table)
    play.change_scene(goals=[goal for goal in play.scene.goals if goal.pending or goal in kept])


def open_goals(table: Table) -> list[Goal]:
    """Those that can still be won. A chain that waits on a failed goal has failed with it."""
    failed: set[str | None] = set()
    for goal in table.scene.goals:
        if not goal.achieved_by and (not goal.open or goal.after in failed):
            failed.add(goal.id)
    return [goal for goal in table.scene.goals if goal.open and goal.id not in failed]


def contenders(table: Table, side: Side) -> Iterator[Character]:
    """Those who have to be beaten for their side to lose."""
    seated = table.combatants(side)
    return (who for who in seated if table.can_fight(who) and not table.game.is_scenery(who))


def at_stake(table: Table, *targets: Character) -> list[Goal]:
    """The goals that would be left open, if felling these leaves no foe, or none of the party."""
    if not (unsettled := open_goals(table)):
        return []
    felled = {who.id for who in targets}
    sides = ({who.id for who in contenders(table, side)} for side in _SIDES)
    return unsettled if any(side and side <= felled for side in sides) else []


def blocker(table: Table, goal: Goal) -> Goal | None:
    """The goal that has to be achieved first, if it has not been."""
    return next((g for g in table.scene.goals if g.id == goal.after and not g.achieved_by), None)


def within_reach(table: Table) -> list[Goal]:
    return [goal for goal in open_goals(table) if not blocker(table, goal)]


def find(table: Table, typed: str) -> Goal:
    """By id, as buttons say it, or by name."""
    id = typed if may_be_id(typed) else ""
    for goal in table.scene.goals:
        if goal.id == id:
            return goal
    named = [(goal.name, goal) for goal in table.scene.goals]
    try:
        return pick(untitled(typed, named), named, _("goal"))
    except RuleError:
        for prompt in table.prompts(RulingWanted):
            name = prompt.goal.name
            if id == prompt.goal.id or names_any(untitled(typed, [(name, prompt)]), [name]):
                raise RuleError(
                    _("{goal} awaits the GM's ruling. /waiting has it.", goal=name)
                ) from None
        if re.fullmatch("[0-9a-f]{8}", id):
            raise RuleError(
                _("That goal is off the board. /conflict show has the latest.")
            ) from None
        raise


def attemptable(play: Play, typed: str) -> Goal:
    return _require_unlocked(play.table, find(play.table, typed))


def in_reach(table: Table, typed: str) -> Goal:
    """A goal that may be rolled for now: none may once a side is beaten."""
    goal = _require_unlocked(table, find(table, typed))
    if any(table.combatants(side) and not table.standing(side) for side in _SIDES):
        raise RuleError(
            _("One side is beaten, so it is too late. The GM rules on {goal}.", goal=goal.name)
        )
    return goal


def reopen(play: Play, goal: Goal) -> None:
    """Put up a goal that play itself has called for, in place of any of the same name."""
    for old in play.scene.goals:
        if fold(old.name) == fold(goal.name):
            take_down(play, old)
    put_up(play, goal)
    play.emit(GoalSet(goal))


def untitled(typed: str, named: Sequence[tuple[str, object]]) -> str:
    """Without the "[5]" of a name that was copied from the board."""
    exact = any(fold(name) == fold(typed) for name, _unused in named)
    return typed if exact else re.sub(r"\[\d+\]$", "", typed.strip())


def take_down(play: Play, goal: Goal) -> None:
    play.change_scene(goals=[other for other in play.scene.goals if other.id != goal.id])
    _drop_verdicts(play, goal)


def _require_unlocked(table: Table, goal: Goal) -> Goal:
    if first := blocker(table, require_open(goal)):
        raise RuleError(
            _("{goal} is locked until someone achieves {first}.", goal=goal.name, first=first.name)
        )
    return goal


def require_open(goal: Goal) -> Goal:
    if goal.achieved_by:
        raise RuleError(
            _(
                "{who} already achieved {goal}, so it is locked.",
                who=goal.achieved_by,
                goal=goal.name,
            )
        )
    if not goal.open:
        raise RuleError(_("{goal} is closed. /conflict show lists the open goals.", goal=goal.name))
    return goal


def _open_the_opposite(play: Play, goal: Goal, undoing: dict[str, Any]) -> None:
    """One that was won before comes back as itself: with its timer, and locking what follows it."""
    name = goal.reverses or shorten(f"Reverse {goal.name}", NAME_LIMIT)
    old = next((g for g in play.scene.goals if g.reversible and fold(g.name) == fold(name)), None)
    if old and old.achieved_by:
        effect = {} if goal.reverses else undoing
        opposite = old.evolve(achieved_by=None, outcome="", pending=False, **effect)
        play.emit(GoalSet(update(play, opposite)))
        return
    opposite = Goal(
        id=play.dice.token(8),
        name=name,
        difficulty=goal.difficulty,
        reversible=True,
        reverses=None if goal.reverses else goal.name,
        target_name=goal.target_name,
        **undoing,
    )
    reopen(play, opposite)


def _written(outcome: str) -> str:
    if not (outcome := clean_story(outcome)):
        raise RuleError(_("Say how it turns out, in a few words."))
    return outcome


def _settle(play: Play, goal: Goal, outcome: Text) -> None:
    # The board's goal may have been reversed, or won again, since this outcome was asked for.
    for listed in play.scene.goals:
        if listed.id == goal.id and not listed.open and listed.achieved_by == goal.achieved_by:
            update(play, listed.evolve(outcome=outcome))
    goal = goal.evolve(outcome=outcome)
    play.emit(GoalSettled(goal))
    play.chronicle(joined(": ", (goal.title, outcome)))


def free_name(play: Play, name: str) -> str:
    name = clean_name(name)
    if any(fold(goal.name) == fold(name) for goal in play.scene.goals):
        raise RuleError(
            _("There is already a goal called {name}. Use /goal edit, or another name.", name=name)
        )
    return name


def put_up(play: Play, goal: Goal) -> None:
    if sum(bool(g.reverses) == bool(goal.reverses) for g in play.scene.goals) >= MAX_GOALS:
        raise RuleError(_("A conflict holds {most} goals. Use /goal remove.", most=MAX_GOALS))
    play.change_scene(goals=(*play.scene.goals, goal))


def update(play: Play, goal: Goal) -> Goal:
    play.change_scene(goals=[goal if old.id == goal.id else old for old in play.scene.goals])
    return goal


def _drop_verdicts(play: Play, goal: Goal) -> None:
    play.drop(lambda prompt: isinstance(prompt, Verdict) and prompt.goal.id == goal.id)
