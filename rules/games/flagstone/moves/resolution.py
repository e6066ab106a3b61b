"""An opposed action from its roll on: prevention, avoidance, mitigation and resolution."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.flagstone import called_shots, gradient
from rules.games.flagstone.attempts import Attempt, Roll, Term, avoidance_terms, counting, total
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.called_shots import Aim
from rules.games.flagstone.gradient import Odds, Outcome
from rules.games.flagstone.moves import economy
from rules.games.flagstone.moves.checks import uses_gradient
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_now, sheet_of
from rules.games.flagstone.state import Attribute
from rules.games.flagstone.stats import Stats
from rules.message import Text, _
from rules.model import Model
from rules.state.character import Character
from rules.state.secrets import Secret
from rules.state.table import Table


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


@dataclass(frozen=True, slots=True)
class Prevention:
    who: Character
    roll: Roll
    bill: Bill
    stopped: bool


@dataclass(frozen=True, slots=True)
class Impact:
    faces: tuple[int, ...]
    """Empty when the impact or the damage was typed."""
    total: int
    mitigation: int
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
            sides, terms = _opposition(sheet_of(target), declared)
            avoidance = Roll(tuple(map(play.dice.die, sides)), terms, sides)
            economy.disturb(play, target)
        margin = roll.total - avoidance.total if avoidance else None
        graded = uses_gradient(play.table)
        outcome = Outcome(attempt.rating.potency, margin, face == 20, attempt.winded, graded)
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
    attempt = declared.attempt
    sides, terms = _opposition(sheet_of(table.characters[declared.target]), declared)
    edge = attempt.modifier - total(terms)
    return gradient.odds(edge, sides, attempt.rating.potency, attempt.winded, uses_gradient(table))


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
    sides, terms = _opposition(sheet, declared)
    margin = None if declared.willing else 20 + attempt.modifier - total(terms) - len(sides)
    best = Outcome(attempt.rating.potency, margin, True, attempt.winded, uses_gradient(table))
    most = (best.final or 0) * attempt.rating.die
    return most - sheet.defence(attempt.domain).mitigation >= sheet.health.now


def _opposition(target: Stats, declared: Declared) -> tuple[tuple[int, ...], tuple[Term, ...]]:
    """The dice and the numbers whose sum is the CR to reach."""
    aim = declared.called_shot
    aimed = counting((aim.label, aim.cr)) if aim else ()
    if declared.against is not None:
        return (), ((_("typed"), declared.against), *aimed)
    return (20, target.speed.die), (*avoidance_terms(target, declared.attempt.domain), *aimed)


def _prevent(play: Play, preventers: Sequence[Preventer], to_beat: int) -> list[Prevention]:
    tried = []
    for one in preventers:
        roll = Roll((play.dice.die(20),), one.terms)
        tried.append(Prevention(play.fresh(one.character), roll, one.bill, roll.total > to_beat))
        if tried[-1].stopped:
            break
    return tried


def _land(play: Play, declared: Declared, target: Character, final: Rank) -> Impact:
    attempt, sheet = declared.attempt, sheet_now(play, target)
    faces: list[int] = []
    mitigation = 0 if attempt.heals else sheet.defence(attempt.domain).mitigation
    if declared.damage is not None:
        impact, mitigation = declared.damage, 0
    elif declared.impact:
        impact = dice.total(declared.impact, play.dice)
    else:
        faces = play.dice.roll(final.value, attempt.rating.die)
        impact = sum(faces)
    amount, was = max(0, impact - mitigation), sheet.pool(declared.pool).now
    sheet = sheet.with_pool(declared.pool, was + (amount if attempt.heals else -amount))
    secondary: Text = ""
    if aim := declared.called_shot:
        sheet, secondary = called_shots.wound(sheet, aim, final, attempt.rating.range)
    play.change(target, sheet=sheet)
    return Impact(tuple(faces), impact, mitigation, amount, was, secondary)
