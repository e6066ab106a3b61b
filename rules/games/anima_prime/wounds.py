"""Wounds, and taking them in an ally's place."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import passions
from rules.games.anima_prime.fray import allies
from rules.games.anima_prime.orders import require_tokens
from rules.games.anima_prime.sheet import Adversity, gain, sheet_of
from rules.message import Text, _, ngettext
from rules.moves.character_lookup import among
from rules.moves.leaving import leave_seat
from rules.state.character import Character, Side
from rules.state.prompt import Prompt
from rules.state.table import Table

GUARD_COST = 2


class Blow(Prompt):
    """Wounds that wait, as an ally has the tokens to take them."""

    kind: Literal["anima-prime.blow"] = "anima-prime.blow"
    about: ClassVar[Text] = _("who takes the wounds")
    blocks_close: ClassVar[bool] = True

    concerns: str
    striker: str
    wounds: int


class Wounded(Event):
    who: Character


class Routed(Event):
    """Every player character is down."""

    conflict: str


def guards(table: Table, target: Character) -> list[Character]:
    """Who could step in. Offering it to a secret foe would show its tokens."""
    return [a for a in allies(table, target) if not a.veiled and sheet_of(a).tokens >= GUARD_COST]


def deal(play: Play, striker: Character, target: Character, wounds: int) -> None:
    if willing := guards(play.table, target):
        awaited = tuple(who.id for who in (*willing, target))
        play.ask(Blow(characters=awaited, concerns=target.id, striker=striker.id, wounds=wounds))
    else:
        wound(play, target, wounds, striker)


def step_in(play: Play, prompt: str, who: str) -> None:
    blow = play.answer(prompt, Blow)
    target = play.fresh(blow.concerns)
    guard = among(
        who,
        allies(play.table, target),
        _("standing ally of {target}", target=target),
        play.table.known(),
    )
    play.require_control(guard)
    require_tokens(guard, GUARD_COST)
    gain(play, guard, tokens=-GUARD_COST)
    if target.veiled:
        note = _(
            "{guard} spends {cost} tokens, and takes the blow for {target}.",
            guard=guard,
            cost=GUARD_COST,
            target=target,
        )
    else:
        note = ngettext(
            "{guard} spends {cost} tokens, and takes {count} wound for {target}.",
            "{guard} spends {cost} tokens, and takes {count} wounds for {target}.",
            blow.wounds,
            guard=guard,
            cost=GUARD_COST,
            target=target,
        )
    play.note(note)
    land(play, blow.evolve(concerns=guard.id))


def blow_at(play: Play, guard: Character, target: str | None) -> Blow:
    """The waiting blow that a typed command means."""
    friends = {ally.id for ally in allies(play.table, guard)}
    blows = [blow for blow in play.table.prompts(Blow) if blow.concerns in friends]
    if not blows:
        raise RuleError(
            _("No blow is about to land on an ally of {guard}. Wait for one.", guard=guard)
        )
    if not target:
        return blows[0]
    struck = among(target, [play.fresh(id) for id in {b.concerns for b in blows}], _("struck ally"))
    return next(blow for blow in blows if blow.concerns == struck.id)


def let_land(play: Play, prompt: str) -> None:
    land(play, play.answer(prompt, Blow))


def land(play: Play, blow: Blow) -> None:
    striker = play.table.characters.get(blow.striker)
    wound(play, play.fresh(blow.concerns), blow.wounds, striker)


def wound(play: Play, who: Character, wounds: int, striker: Character | None = None) -> None:
    sheet = sheet_of(play.fresh(who))
    if sheet.defeated:
        play.note(_("{who} is already defeated.", who=who))
        return
    wounds = min(wounds, sheet.wound_limit - sheet.wounds)
    who = play.change_sheet(who, wounds=sheet.wounds + wounds)
    play.emit(Wounded(who))
    passions.on_wounds(play, who, wounds, striker)
    if not sheet_of(who).defeated:
        return
    play.chronicle(
        _("{who} was defeated by {striker}.", who=who, striker=striker)
        if striker
        else _("{who} was defeated.", who=who)
    )
    if isinstance(who.sheet, Adversity) and who.sheet.summoned:
        leave_seat(play, who)
    elif who.is_pc and not play.table.standing(Side.PARTY):
        play.emit(Routed(play.conflict.id))
