"""An opposed action from its roll on: prevention, avoidance, mitigation and resolution."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

from rules import dice
from rules.dice.formula import Cast, Sum
from rules.engine.events import Event
from rules.engine.play import Play
from rules.frozen import frozen
from rules.games.flagstone import called_shots, gradient
from rules.games.flagstone.attempts import Attempt, Roll, Term, avoiding, counting, total
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.called_shots import Aim
from rules.games.flagstone.gradient import Grading, Odds, Outcome
from rules.games.flagstone.house_rules import (
    IMPACT,
    MITIGATION,
    PREVENTION,
    SHOT_POTENCY,
    die_of,
    numbers_of,
)
from rules.games.flagstone.moves import economy
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_now, sheet_of
from rules.games.flagstone.stats import Attribute, Stats
from rules.message import Text, _
from rules.model import Model
from rules.state.character import Character
from rules.state.formula_rules import Rules
from rules.state.secrets import Secret
from rules.state.table import Table

_NOTHING = Cast((), ())
_NO_ROLL = Sum((), ())


class Declared(Model):
    """An action that is paid for. It holds no die, so it may wait in the open."""

    actor: str
    target: str
    attempt: Attempt
    pool: str
    aim: str | None = None
    willing: bool = False
    against: int | None = None
    damage: int | None = None
    impact: str | None = None
    bill: Bill = Bill()
    out_of_turn: bool = False
    opens_with: Attribute | None = None

    @property
    def called_shot(self) -> Aim | None:
        return called_shots.aim_named(self.aim) if self.aim else None


class Preventer(Model):
    character: str
    terms: tuple[Term, ...]
    bill: Bill
    formula: Annotated[str, AfterValidator(PREVENTION.read)] = PREVENTION.default
    numbers: dict[str, int] = {}
    """With `formula`, the dice that were paid for."""

    def roll(self, source: dice.Dice) -> Roll:
        given = PREVENTION.formula(self.formula).given(lambda name: self.numbers.get(name, 0))
        return Roll.of(given.throw(source), self.terms)


@frozen
class Prevention:
    who: Character
    roll: Roll
    bill: Bill
    stopped: bool


@frozen
class Impact:
    rolled: Cast
    """Empty when the impact or the damage was typed."""
    total: int
    mitigation: Cast
    amount: int
    was: int
    """The target's pool beforehand."""
    secondary: Text


class Resolved(Event):
    """Both characters are as the action left them."""

    actor: Character
    target: Character
    declared: Declared
    roll: Roll
    preventions: list[Prevention]
    avoidance: Roll | None
    outcome: Outcome | None
    """None if it was prevented."""
    impact: Impact | None
    for_gm: bool
    """A GM made the move, and so may be told what secret foes rolled."""
    secret: Secret | None
    seals: int


def resolve(
    play: Play,
    declared: Declared,
    face: int,
    preventers: Sequence[Preventer] = (),
    secret: Secret | None = None,
) -> None:
    attempt, target = declared.attempt, play.fresh(declared.target)
    roll = Roll((face,), attempt.terms)
    preventions = _prevent(play, preventers, roll.total)
    avoidance = outcome = impact = None
    if not any(one.stopped for one in preventions):
        if not declared.willing:
            formula, terms = _opposition(play.table.rules, sheet_of(target), declared)
            avoidance = Roll.of(formula.throw(play.dice), terms)
            economy.disturb(play, target)
        margin = roll.total - avoidance.total if avoidance else None
        grading = Grading.under(play.table.rules)
        outcome = grading.outcome(attempt.rating.potency, margin, face, attempt.winded)
        if outcome.final:
            impact = _land(play, declared, target, outcome.final)
    play.emit(
        Resolved(
            play.fresh(declared.actor),
            play.fresh(target),
            declared,
            roll,
            preventions,
            avoidance,
            outcome,
            impact,
            play.is_gm,
            secret,
            play.records.seal_count(secret.roller) if secret else 0,
        )
    )


def odds(table: Table, declared: Declared) -> Odds:
    """For an unwilling target, prevention aside."""
    attempt, rules = declared.attempt, table.rules
    formula, terms = _opposition(rules, sheet_of(table.characters[declared.target]), declared)
    edge, potency = attempt.modifier - total(terms), attempt.rating.potency
    return gradient.odds(edge, formula.ways, potency, attempt.winded, Grading.under(rules))


def could_fell(table: Table, declared: Declared) -> bool:
    """Always, for a foe whose numbers are secret: a warning must not measure its Health."""
    target, attempt = table.characters[declared.target], declared.attempt
    if attempt.heals or declared.pool != "health":
        return False
    sheet = sheet_of(target)
    if target.veiled or declared.impact:
        return True
    if declared.damage is not None:
        return declared.damage >= sheet.health.now
    formula, terms = _opposition(table.rules, sheet, declared)
    lowest = formula.span[0] - formula.fixed + total(terms)
    margin = None if declared.willing else 20 + attempt.modifier - lowest
    best = Grading.under(table.rules).outcome(attempt.rating.potency, margin, 20, attempt.winded)
    most = _impact(table, declared, best.final).span[1] if best.final else 0
    return most - _mitigation(table, declared, most).span[0] >= sheet.health.now


def _opposition(rules: Rules, target: Stats, declared: Declared) -> tuple[Sum, tuple[Term, ...]]:
    """The dice and the numbers whose sum is the CR to reach."""
    aim = declared.called_shot
    aimed = counting((aim.label, aim.cr)) if aim else ()
    if declared.against is not None:
        return _NO_ROLL, ((_("typed"), declared.against), *aimed)
    formula, terms = avoiding(rules, target, declared.attempt.domain)
    return formula, (*terms, *aimed)


def _impact(table: Table, declared: Declared, final: Rank) -> Sum:
    rules, rating = table.rules, declared.attempt.rating
    return IMPACT.given(
        rules,
        numbers_of(rules, sheet_of(table.characters[declared.actor])),
        potency=final.value,
        range=rating.range.value,
        efficiency=rating.efficiency.value,
        die=die_of(rules, rating.range),
    )


def _mitigation(table: Table, declared: Declared, impact: int) -> Sum:
    sheet = sheet_of(table.characters[declared.target])
    numbers = numbers_of(table.rules, sheet, declared.attempt.domain)
    return MITIGATION.given(table.rules, numbers, impact=impact)


def _prevent(play: Play, preventers: Sequence[Preventer], to_beat: int) -> list[Prevention]:
    tried = []
    for one in preventers:
        roll = one.roll(play.dice)
        tried.append(Prevention(play.fresh(one.character), roll, one.bill, roll.total > to_beat))
        if tried[-1].stopped:
            break
    return tried


def _land(play: Play, declared: Declared, target: Character, final: Rank) -> Impact:
    attempt, sheet = declared.attempt, sheet_now(play, target)
    rolled = mitigation = _NOTHING
    if declared.damage is not None:
        impact = declared.damage
    elif declared.impact:
        impact = dice.total(declared.impact, play.dice)
    else:
        rolled = _impact(play.table, declared, final).roll(play.dice)
        impact = rolled.total
    if declared.damage is None and not attempt.heals:
        mitigation = _mitigation(play.table, declared, impact).roll(play.dice)
    amount, was = max(0, impact - mitigation.total), sheet.pool(declared.pool).now
    sheet = sheet.with_pool(declared.pool, was + (amount if attempt.heals else -amount))
    secondary: Text = ""
    if aim := declared.called_shot:
        rating, rules = attempt.rating, play.table.rules
        potency = final if play.rule(SHOT_POTENCY) == "final" else rating.potency
        sheet, secondary = called_shots.wound(sheet, aim, potency, rating.range, rules)
    play.change(target, sheet=sheet)
    return Impact(rolled, impact, mitigation, amount, was, secondary)
