"""Unopposed CRs."""

import re

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.frozen import frozen
from rules.games.flagstone import gradient
from rules.games.flagstone.attempts import Attempt, Roll, Typed, prepare
from rules.games.flagstone.breath import Bill, breath_bill
from rules.games.flagstone.gradient import NO_DICE, Grading, Odds, Outcome, Shown
from rules.games.flagstone.moves import economy
from rules.games.flagstone.ranks import Rank, is_rank, read_rank
from rules.games.flagstone.sheet import FlagstoneSheet, sheet_of
from rules.games.flagstone.state import has_the_turn, opens_with
from rules.games.flagstone.stats import BASIC_ACTION, SENSES, Attribute, Use
from rules.message import Text, _, joined, spaced
from rules.moves import goals, seating
from rules.moves.shown import require_shown
from rules.state.character import Character
from rules.state.formula_rules import Rules
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import fold, names_any, plain, quoted, whole_number

BASIC = BASIC_ACTION.name


@frozen
class Obstacle:
    base: Rank | int
    """A difficulty, or a number typed in its place."""
    circumstances: int = 0

    @property
    def target(self) -> int:
        if isinstance(self.base, Rank):
            return gradient.unopposed_target(self.base, self.circumstances)
        return self.base + gradient.PER_CIRCUMSTANCE * self.circumstances


class Checked(Event):
    name: Text
    veiled: bool
    attempt: Attempt
    roll: Roll
    obstacle: Obstacle
    outcome: Outcome
    bill: Bill | None
    goal: Goal | None
    opens_with: Attribute | None


class GoalNeedsHealth(economy.ShortOfStamina):
    def __init__(self, who: Character, bill: Bill, goal: str, what: str) -> None:
        super().__init__(who, bill)
        self.goal = goal
        self.what = what


def read_obstacle(difficulty: str | None, circumstances: int = 0) -> Obstacle:
    text = fold(difficulty or "E").removeprefix("rank ")
    if re.fullmatch("[0-9]{1,3}", text):
        return Obstacle(int(text), circumstances)
    if not is_rank(text):
        raise RuleError(
            _(
                "{typed} is not a difficulty. "
                "Type a rank (E, D, C, B, A or S), or the number to reach.",
                typed=quoted(difficulty or ""),
            )
        )
    return Obstacle(read_rank(text), circumstances)


def check(play: Play, obstacle: Obstacle, typed: Typed, with_health: int = 0) -> None:
    """`/flagstone check`. It needs no campaign, and no sheet once the loadout is typed."""
    table = play.maybe_table
    ours = table is not None and table.game.sheet is FlagstoneSheet
    who = None
    if ours and (seating.current(play) or not (typed.loadout or play.is_gm)):
        who = economy.able(play)
    play.emit(_roll(play, who, obstacle, typed, play.table.rules if ours else {}, with_health))


def check_with(
    play: Play,
    what: str,
    difficulty: Rank,
    circumstances: int,
    with_health: int,
    shown: Shown | None = None,
) -> None:
    """`check`, short enough for a button. `what` is one of `rollable`."""
    who, obstacle = seating.speaking(play), Obstacle(difficulty, circumstances)
    typed, rules = typed_for(who, what), play.table.rules
    require_shown(
        shown, as_shown(prepare(sheet_of(who), typed, rules), obstacle, Grading.under(rules))
    )
    check(play, obstacle, typed, with_health)


def called(play: Play, who: Character, what: str, against: int | None) -> Text:
    """A roll that the GM asked for, which costs nothing."""
    attempt = prepare(sheet_of(who), typed_for(who, what), play.table.rules)
    obstacle = Obstacle(Rank.E if against is None else against)
    roll, outcome = _throw(play, attempt, obstacle, Grading.under(play.table.rules))
    if who.veiled:
        return _("takes effect") if outcome.final else verdict(outcome)
    terms = (spaced("+" if n > 0 else "−", abs(n), name) for name, n in roll.terms)
    sum_ = spaced(roll.faces[0], *terms, "=", roll.total) if roll.terms else roll.total
    result = _(
        "{verdict}: {sum} against {target}",
        verdict=verdict(outcome),
        sum=sum_,
        target=obstacle.target,
    )
    return joined("; ", (result, *attempt.typed))


def verdict(outcome: Outcome) -> Text:
    final = outcome.final
    return _("final Potency {rank}", rank=final.name) if final else _("complete failure")


def attempt_goal(play: Play, goal: Goal, what: str, dice: int | None) -> None:
    if dice is not None:
        raise RuleError(
            _("A Flagstone CR is one d20. Leave out “dice”; “skill” takes a bonus too.")
        )
    roll_for_goal(play, goal.id, what, with_health=0)


def roll_for_goal(
    play: Play, goal: str, what: str, with_health: int, shown: Shown | None = None
) -> None:
    """A goal is won or not, so it is read as pass/fail. In a conflict it is always an action."""
    wanted, who = goals.in_reach(play.table, goal), economy.able(play)
    goals.require_standing(play, who)
    require_shown(shown, goal_as_shown(play.table, who, wanted))
    try:
        checked = _roll(
            play,
            who,
            _obstacle_of(wanted),
            typed_for(who, what),
            play.table.rules,
            with_health,
            wanted,
        )
    except economy.ShortOfStamina as short:
        raise GoalNeedsHealth(who, short.bill, wanted.id, what) from None
    play.emit(checked)
    if checked.outcome.final:
        goals.achieve(play, wanted, play.fresh(who))


def goal_odds(table: Table, who: Character, goal: Goal) -> Odds:
    attempt = prepare(sheet_of(who), Typed(), table.rules)
    return odds(_for_a_goal(attempt), _obstacle_of(goal), _pass_or_fail(table.rules))


def goal_as_shown(table: Table, who: Character, goal: Goal) -> Shown:
    return goal.difficulty, *goal_odds(table, who, goal).percents


def goal_bill(table: Table, who: Character) -> Bill | None:
    sheet, rules = sheet_of(who), table.rules
    return (
        breath_bill(sheet, prepare(sheet, Typed(), rules).cost, rules) if table.conflict else None
    )


def _pass_or_fail(rules: Rules) -> Grading:
    return Grading.under(rules)._replace(gradient=False, natural_1=0)


def _for_a_goal(attempt: Attempt) -> Attempt:
    """Reaching its number wins it, so being Winded lowers the Potency no further than E."""
    return attempt.evolve(winded=min(attempt.winded, attempt.rating.potency - Rank.E))


def odds(attempt: Attempt, obstacle: Obstacle, grading: Grading) -> Odds:
    edge = attempt.modifier - obstacle.target
    return gradient.odds(edge, NO_DICE, attempt.rating.potency, attempt.winded, grading)


def as_shown(attempt: Attempt, obstacle: Obstacle, grading: Grading) -> Shown:
    return attempt.modifier, *odds(attempt, obstacle, grading).percents


def own_turn_bill(table: Table, who: Character, attempt: Attempt) -> Bill | None:
    return (
        breath_bill(sheet_of(who), attempt.cost, table.rules) if has_the_turn(table, who) else None
    )


def rollable(who: Character) -> list[str]:
    return [BASIC, *(one.name for one in sheet_of(who).abilities), *SENSES, Use.MOVEMENT]


def typed_for(who: Character, what: str) -> Typed:
    """Reads one of `rollable`, a rating, or a bonus."""
    word = fold(what)
    if names_any(what, (one.name for one in sheet_of(who).abilities), whole=True):
        return Typed(ability=what)
    if word in ("", BASIC):
        return Typed()
    if word in tuple(Use):
        return Typed(use=Use(word))
    if re.fullmatch("[+-]? ?[0-9]{1,3}", plain(what)):
        return Typed(bonus=whole_number(what))
    return Typed(potency=what) if is_rank(what) else Typed(ability=what)


def _obstacle_of(goal: Goal) -> Obstacle:
    return Obstacle(goal.difficulty + 1)


def _roll(
    play: Play,
    who: Character | None,
    obstacle: Obstacle,
    typed: Typed,
    rules: Rules,
    with_health: int,
    goal: Goal | None = None,
) -> Checked:
    """A goal, or a check on one's own turn, is an action and costs Breath, as does a typed cost."""
    attempt = prepare(sheet_of(who) if who else None, typed, rules)
    grading = _pass_or_fail(rules) if goal else Grading.under(rules)
    bill = opening = None
    if goal:
        attempt, is_action = _for_a_goal(attempt), play.in_conflict
    else:
        is_action = who is not None and has_the_turn(play.table, who)
    if who and (is_action if typed.cost is None else typed.cost):
        opening = opens_with(play.table, who)
        bill = economy.take_action(play, who, attempt.cost, with_health, attempt.attribute)
    roll, outcome = _throw(play, attempt, obstacle, grading)
    name, veiled = (who or play.actor).label, who is not None and who.veiled
    return Checked(name, veiled, attempt, roll, obstacle, outcome, bill, goal, opening)


def _throw(
    play: Play, attempt: Attempt, obstacle: Obstacle, grading: Grading
) -> tuple[Roll, Outcome]:
    face = play.dice.die(20)
    roll = Roll((face,), attempt.terms)
    margin = roll.total - obstacle.target
    return roll, grading.outcome(attempt.rating.potency, margin, face, attempt.winded)
