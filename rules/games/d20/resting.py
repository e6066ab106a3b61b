"""Spending counters, and the rests that refill them."""

from typing import Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import blows, conditions, deeds, harm
from rules.games.d20.damage import HEALING
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.sheet import creature_of, sheet_of
from rules.message import Text, _, dotted
from rules.moves import effects, seating
from rules.sheets.d20 import Cost, Counter, Damage
from rules.state.character import Character

Rest = Literal["short", "long"]


class Rested(Event):
    kind: Rest
    before: list[Character]
    after: list[Character]


def spend(play: Play, who: Character, counter: Counter, amount: int) -> None:
    """Hit dice are rolled, and heal."""
    who = play.change_sheet(
        who, creature=creature_of(who).spent(Cost(counter=counter.name, amount=amount))
    )
    left = deeds.left_of(sheet_of(who), counter.name)
    if not counter.hit_die:
        note_use(play, who, counter.name, left)
        return
    if (con := creature_of(who).modifier("con")) is None:
        raise RuleError(_("{who} has no con yet. It goes in /track sheet: `con 14`.", who=who))
    healing = Damage(dice=f"{amount}d{counter.hit_die}{con * amount:+}", type=HEALING)
    fields, arithmetic = blows.rolled_once(play, [healing])
    blows.make_room(play)
    blow = blows.begun(play, who, counter.name, notes=[left, *arithmetic])
    blows.post(play, blow.evolve(hits=[harm.land(play, harm.hit_on(who, **fields))]))


def note_use(play: Play, who: Character, what: Text, left: Text) -> None:
    used = _("{who} uses {what}", who=who, what=what)
    play.note(used if who.veiled else dotted(used, left))
    if who.veiled and left:
        play.whisper(left)


def rest(play: Play, kind: Rest) -> None:
    """A player's character or, from a GM who names nobody, the party."""
    require_d20(play)
    everyone = play.is_gm and not play.actor.acting_as
    resters = play.table.cast() if everyone else [seating.speaking(play)]
    if not resters:
        raise RuleError(_("There is nobody here to rest."))
    take_rest(play, resters, kind)


def take_rest(play: Play, resters: list[Character], kind: Rest) -> None:
    edition, at = edition_of(play.table), len(play.events)
    for who in resters:
        sheet = sheet_of(who)
        if sheet.peril.dead or edition.is_dying(sheet.peril):
            continue
        creature = sheet.creature.rested(kind)
        if kind == "long":
            creature = edition.slept(sheet.creature, creature.evolve(temp_hp=0))
            for condition in edition.slept_off:
                lessen(play, who, condition)
        peril = sheet.peril if creature.damage else sheet.peril.evolve(wounded=0)
        harm.settle(play, play.change_sheet(who, creature=creature, peril=peril, recharging=()))
    play.events.insert(at, Rested(kind, resters, [play.fresh(who) for who in resters]))


def lessen(play: Play, who: Character, condition: str) -> None:
    """Lower a condition's value by one."""
    for name in conditions.names_of(play.fresh(who), condition):
        if (value := conditions.read(name)[1]) <= 1:
            effects.note_end(play, effects.lift(play, who, name), name)
            continue
        lower = name.replace(str(value), str(value - 1), 1)
        play.change(
            who,
            effects=[
                e.evolve(name=lower) if e.name == name else e for e in play.fresh(who).effects
            ],
        )
        play.note(_("{who}'s {effect} drops to {value}.", who=who, effect=name, value=value - 1))
