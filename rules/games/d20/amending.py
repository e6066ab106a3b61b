"""What can be done from a blow's card: halve it, cancel it, add a rider, apply its conditions.

The target goes back to how they were before the hit, and takes it and every later one again.
"""

from collections.abc import Container
from itertools import pairwise

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import actions, attacks, blows, concentration, deeds, harm
from rules.games.d20.blow import Blow, Hit, Landing
from rules.games.d20.damage import HEALING
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.sheet import creature_of, sheet_of
from rules.games.freeform.hit_points import Share
from rules.message import _
from rules.sheets.d20 import Action
from rules.state.table import Table

_SETTLED = _("That is already settled. /conflict show has the latest.")


def open_blow(play: Play, prompt: str) -> Blow:
    require_d20(play)
    if (blow := play.table.prompt(prompt, Blow)) is None:
        raise RuleError(_SETTLED)
    return blow


def shares_left(hit: Hit) -> tuple[Share, ...]:
    if not hit.stands or not (hit.damage or hit.left):
        return ()
    harms = any(part.type != HEALING for part in hit.damage)
    return ("half", "none") if hit.share == "all" and harms else ("none",)


def reduce(play: Play, prompt: str, index: int, share: Share) -> None:
    blow = open_blow(play, prompt)
    if not 0 <= index < len(blow.hits) or share not in shares_left(hit := blow.hits[index]):
        raise RuleError(_SETTLED)
    play.require_control(play.fresh(hit.target))
    _deal_again(play, blow, index, hit.evolve(share=share))


def is_of_this_turn(table: Table, blow: Blow) -> bool:
    conflict = table.conflict
    return blow.moment == (conflict.moment if conflict else "")


def ridden(table: Table, blow: Blow) -> int | None:
    """Which hit takes riders: the last critical one, or else the last. They end with the turn."""
    if blow.save or not is_of_this_turn(table, blow) or blow.source not in table.characters:
        return None
    hits = [
        (hit.critical, index)
        for index, hit in enumerate(blow.hits)
        if hit.stands and hit.grade and hit.target in table.characters
    ]
    return max(hits)[1] if hits else None


def riders(table: Table, blow: Blow) -> list[Action]:
    """With the attack's own extra damage, under the attack's name."""
    who = table.characters.get(blow.source)
    if who is None or not any(action.rider or action.extra for action in creature_of(who).actions):
        return []
    if (index := ridden(table, blow)) is None:
        return []
    name = blow.hits[index].action
    found = [a for a in creature_of(who).actions if a.rider and deeds.is_ready(who, a)]
    if (attack := creature_of(who).action(name)) and attack.extra:
        found.append(Action(name=name, damage=attack.extra))
    return [rider for rider in found if rider.name not in blow.riders]


def add_rider(play: Play, prompt: str, name: str, slot: int = 0) -> None:
    blow = open_blow(play, prompt)
    if (index := ridden(play.table, blow)) is None:
        raise RuleError(_SETTLED)
    who = play.fresh(blow.source)
    play.require_control(who)
    rider = next((one for one in riders(play.table, blow) if one.name == name), None)
    if rider is None:
        raise RuleError(_SETTLED)
    slot, paid = deeds.pay(play, who, rider, slot)
    blow = play.revise(blow, riders=(*blow.riders, name), notes=(*blow.notes, paid))
    hit = attacks.with_damage(play, who, blow.hits[index], rider, slot)
    _deal_again(play, blow, index, hit)
    actions.follow_with_save(play, who, rider, hit)


def offered(blow: Blow, here: Container[str]) -> dict[str, list[str]]:
    """Each condition, with the ids of those who may get it."""
    found: dict[str, list[str]] = {}
    for hit in blow.hits:
        for name in hit.offers if hit.stands and hit.target in here else ():
            found.setdefault(name, []).append(hit.target)
    return found


def apply_condition(play: Play, prompt: str, name: str) -> None:
    """The source's player proposes it for all, and a target's player takes it for their own."""
    blow = open_blow(play, prompt)
    bearers = [
        play.fresh(id) for id in dict.fromkeys(offered(blow, play.table.characters).get(name, ()))
    ]
    if not bearers:
        raise RuleError(_SETTLED)
    who = play.table.characters.get(blow.source)
    if not (who and play.controls(who)):
        bearers = [one for one in bearers if play.controls(one)] or bearers
        play.require_control(bearers[0])
    if blow.sustained and not (who and concentration.holds(who)):
        raise RuleError(_("{who} is no longer concentrating on that.", who=blow.by))
    ids = {one.id for one in bearers}
    hits = [
        hit.evolve(offers=[o for o in hit.offers if o != name]) if hit.target in ids else hit
        for hit in blow.hits
    ]
    play.revise(blow, hits=hits)
    actions.inflict(play, who, bearers, name, blow.sustained)


def _deal_again(play: Play, blow: Blow, index: int, amended: Hit) -> None:
    who, chain = play.fresh(amended.target), _since(play.table, blow.hits[index])
    sheet, landings = sheet_of(who), [landing for landing, _blow, _index in chain]
    unbroken = all(one.after == following.before for one, following in pairwise(landings))
    if not unbroken or (landings[-1].after, landings[0].most) != (sheet.vitals, sheet.health.most):
        raise RuleError(
            _("{who}'s hit points have changed since then. Use /track hp instead.", who=who)
        )
    play.change(who, sheet=sheet.with_vitals(landings[0].before))
    for _was, id, at in chain:
        one, first = open_blow(play, id), (id, at) == (blow.id, index)
        hit = harm.land(play, amended if first else one.hits[at])
        one = play.revise(one, hits=one.hits_with(at, hit))
        if id == blow.id:
            play.emit(blows.BlowTold(one, [hit]))
    for was, id, at in chain:
        _amend_saves(play, open_blow(play, id).hits[at], was)


def _since(table: Table, first: Hit) -> list[tuple[Landing, str, int]]:
    """That hit and the later ones on its target, each with its blow's id and its place there."""
    serial = first.landing.serial if first.landing else 0
    found = [
        (hit.landing, blow.id, index)
        for blow in table.prompts(Blow)
        for index, hit in enumerate(blow.hits)
        if hit.target == first.target and hit.landing and hit.landing.serial >= serial
    ]
    return sorted(found, key=lambda one: one[0].serial)


def _amend_saves(play: Play, hit: Hit, was: Landing) -> None:
    """Those that the hit called for and that still wait. One that was rolled stands."""
    taken = hit.landing.taken if hit.landing else 0
    void = set()
    for blow in play.table.prompts(Blow):
        if blow.follows != (hit.target, was.serial) or blow.optional or not blow.save:
            continue
        if hit.share == "none" or (blow.save.concentration and taken <= 0):
            void.add(blow.id)
        elif blow.save.concentration:
            dc = edition_of(play.table).concentration_dc(taken)
            play.revise(blow, save=blow.save.evolve(dc=dc))
    play.drop(lambda prompt: prompt.id in void)
    who = play.fresh(hit.target)
    spared = was.after.damage == was.most and sheet_of(who).hp != 0
    if was.sustained and not concentration.holds(who) and (spared or taken <= 0):
        concentration.resume(play, who, was.sustained)
    if spared or was.taken <= 0:
        blows.test_concentration(play, hit)
