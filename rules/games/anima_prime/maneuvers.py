"""Maneuvers gather dice. What was kept can then be re-picked, or shared with a team."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import passions
from rules.games.anima_prime.arithmetic import AWESOME, MOST_KEPT, usual_keep, ways_to_keep
from rules.games.anima_prime.fray import Haul, change_effort, change_fray, effort, leader
from rules.games.anima_prime.orders import Roll
from rules.games.anima_prime.sheet import gain, sheet_of
from rules.message import _
from rules.state.character import Character
from rules.state.table import Table


class Maneuvered(Event):
    who: Character
    roll: Roll
    haul: Haul


class Shared(Event):
    giver: Character
    taker: Character
    charge: bool


def team_up(play: Play, who: Character) -> str:
    """Join the combined maneuver that is open, or lead a new one. Returns its leader."""
    if who.veiled:
        raise RuleError(_("Sharing dice would show {who}'s numbers. Unveil them first.", who=who))
    if effort(play.table, who).actions > 1:
        raise RuleError(
            _("{who} has acted this round, so cannot combine. Wait for the next.", who=who)
        )
    team = (leader(play.table, who) or who).id
    change_fray(play, team=team)
    return team


def resolve(play: Play, who: Character, roll: Roll) -> None:
    sheet = sheet_of(who)
    strike, charge = usual_keep(roll.faces, sheet.charge_cap - sheet.charge)
    haul = Haul(id=play.dice.token(6), ways=tuple(ways_to_keep(roll.faces)), team=roll.team)
    play.emit(Maneuvered(who, roll, _hold(play, who, haul, strike, charge)))
    if not roll.successes:
        gain(play, who, action=roll.spent)
    if roll.successes >= AWESOME:
        passions.on_token(play, gain(play, who, tokens=1))


def keep(play: Play, haul: str, charge: int) -> None:
    """Keep another five of the dice."""
    who, held = _own_haul(play, haul)
    strike = next((strike for strike, sixes in held.ways if sixes == charge), None)
    if strike is None:
        raise RuleError(_("Those dice have been shared out, so they stay as they are."))
    if charge == held.charge:
        raise RuleError(_("{who} already keeps those dice.", who=who))
    _hold(play, who, held, strike, charge)
    say = play.whisper if who.veiled else play.note
    say(
        _(
            "{who} keeps {strike} strike and {charge} charge instead.",
            who=who,
            strike=strike,
            charge=charge,
        )
    )


def share(play: Play, haul: str, to: str, charge: bool) -> None:
    """Pass one kept die to a partner in the same combined maneuver."""
    giver, given = _own_haul(play, haul)
    partners = {who.id: (who, held) for who, held in team(play.table, given.team)}
    if to not in partners or to == giver.id:
        raise RuleError(_("They are no longer part of that maneuver. Keep the die."))
    taker, taken = partners[to]
    if taken.strike + taken.charge >= MOST_KEPT:
        raise RuleError(
            _(
                "{taker} already holds {most_kept} of the dice, which is the most.",
                taker=taker,
                most_kept=MOST_KEPT,
            )
        )
    if not (given.charge if charge else given.strike):
        raise RuleError(
            _("{giver} has no charge die left from that maneuver.", giver=giver)
            if charge
            else _("{giver} has no strike die left from that maneuver.", giver=giver)
        )
    for who, held, by in ((giver, given, -1), (taker, taken, 1)):
        strike, sixes = held.strike + by * (not charge), held.charge + by * charge
        _hold(play, who, held.evolve(ways=()), strike, sixes)
    play.emit(Shared(giver, taker, charge))


def team(table: Table, led_by: str | None) -> list[tuple[Character, Haul]]:
    hauls = ((who, effort(table, who).haul) for who in table.standing() if led_by)
    return [(who, haul) for who, haul in hauls if haul and haul.team == led_by]


def _own_haul(play: Play, id: str) -> tuple[Character, Haul]:
    for who in play.table.standing():
        if (haul := effort(play.table, who).haul) and haul.id == id:
            play.require_control(who)
            return who, haul
    raise RuleError(_("Play has moved on from that maneuver. /set can correct a pool."))


def _hold(play: Play, who: Character, haul: Haul, strike: int, charge: int) -> Haul:
    """Make a haul hold these dice in place of its own, and the pools follow."""
    sheet = sheet_of(play.fresh(who))
    if sheet.strike + strike < haul.strike or sheet.charge < haul.banked:
        raise RuleError(_("{who}'s pools have changed since. /set can correct them.", who=who))
    banked = min(charge, sheet.charge_cap - sheet.charge + haul.banked)
    gain(play, who, strike=strike - haul.strike, charge=banked - haul.banked)
    haul = haul.evolve(strike=strike, charge=charge, banked=banked)
    change_effort(play, who, haul=haul)
    return haul
