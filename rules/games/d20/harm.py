"""Damage and healing as they reach a creature."""

from collections.abc import Collection

from rules.engine.play import Play
from rules.games.d20 import concentration, conditions, damage
from rules.games.d20.blow import Hit, Landing
from rules.games.d20.edition import Wound
from rules.games.d20.editions import edition_of
from rules.games.d20.sheet import SAFE, sheet_of
from rules.games.freeform.hit_points import Share
from rules.games.freeform.rolling import roll_hit_dice
from rules.message import Text, dotted
from rules.moves import effects
from rules.state.character import MAX_EFFECTS, Character
from rules.state.table import Table

_SHARES = {"all": 1, "half": 0.5, "none": 0}


def hit_on(target: Character, **fields: object) -> Hit:
    return Hit.model_validate(
        {"target": target.id, "name": target.label, "veiled": target.veiled, **fields}
    )


def share_of(amount: int, share: Share) -> int:
    return int(amount * _SHARES[share])


def felt(
    table: Table, who: Character, amounts: dict[str, int], traits: Collection[str] = ()
) -> tuple[int, Text]:
    given = edition_of(table).defenses
    more = [given[name] for name in conditions.held(who) if name in given]
    total, notes = damage.felt(who, amounts, traits, more)
    return total, dotted(*notes)


def hurt(
    play: Play, who: Character, amount: int, critical: bool = False, nonlethal: bool = False
) -> Character:
    """Healed, if it is negative."""
    was = sheet_of(play.fresh(who))
    sheet, health = was.changed_by(-amount), was.health
    if who.is_pc and amount > 0 and health.most and sheet.hp == 0 and not was.peril.dead:
        past_zero = amount - health.temp - (was.hp or 0)
        wound = Wound(amount, past_zero, health.most, critical, nonlethal)
        sheet = sheet.evolve(peril=edition_of(play.table).struck(was.peril, wound))
    return settle(play, play.change(who, sheet=sheet))


def settle(play: Play, who: Character) -> Character:
    """Start or end a player character's dying, to suit their hit points."""
    sheet = sheet_of(who)
    down = who.is_pc and sheet.hp == 0
    if not down and sheet.peril == SAFE:
        return who
    peril = edition_of(play.table).settled(sheet.peril, down, conditions.value_of(who, "doomed"))
    return who if peril == sheet.peril else play.change_sheet(who, peril=peril)


def land(play: Play, hit: Hit) -> Hit:
    """Deal it, or deal it anew. One that lands again keeps its serial."""
    who = play.fresh(hit.target)
    if hit.landing is None:
        who = roll_hit_dice(play, play.change_sheet(who, blows=sheet_of(who).blows + 1))
    sheet, factor = sheet_of(who), hit.factor
    if hit.critical and damage.is_immune(who, "critical hits"):
        factor = min(factor, 1)
    amounts = damage.by_type(hit.damage, factor, edition_of(play.table).least_damage)
    total, defenses = felt(play.table, who, amounts, hit.traits)
    taken = share_of(total, hit.share)
    after = hurt(play, who, taken, hit.critical, "nonlethal" in hit.traits)
    landing = Landing(
        serial=hit.landing.serial if hit.landing else sheet.blows,
        most=sheet.health.most,
        before=sheet.vitals,
        after=sheet_of(after).vitals,
        taken=taken,
        defenses=defenses,
        sustained=hit.landing.sustained if hit.landing else concentration.borne(play.table, who),
    )
    return hit.evolve(landing=landing, persistent=(), left=_leave_effects(play, hit))


def _leave_effects(play: Play, hit: Hit) -> tuple[str, ...]:
    if hit.share == "none":
        for name in hit.left:
            effects.lift(play, play.fresh(hit.target), name)
        return ()
    left = hit.left
    for part in hit.persistent:
        terms = damage.terms_of(part.dice)
        dice = damage.written(term._replace(times=term.times * int(hit.factor)) for term in terms)
        name, who = f"persistent {dice} {part.type}".strip(), play.fresh(hit.target)
        if not effects.has(who, name) and len(who.effects) < MAX_EFFECTS:
            effects.apply(play, who, name)
            left += (name,)
    return left
