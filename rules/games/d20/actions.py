"""`/track attack`, `/track use` and `/track save`."""

from itertools import cycle
from typing import NamedTuple

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import attacks, blows, concentration, conditions, deeds, harm, resting
from rules.games.d20.blow import MAX_HITS, Blow, Hit
from rules.games.d20.damage import is_immune
from rules.games.d20.deeds import Deed
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.rolls import Roll
from rules.games.d20.sheet import creature_of, sheet_of
from rules.message import _, listed
from rules.moves import counters, effects, goals, seating
from rules.moves.character_lookup import find_several
from rules.moves.turns import UpkeepDone
from rules.sheets.d20 import Action, Counter, Save
from rules.sheets.d20.typed_action import read_action
from rules.sheets.d20.words import ABILITIES, PF2_SAVES
from rules.state.character import Character, Side
from rules.state.game_state import in_range
from rules.state.table import Table
from rules.text import fold, pick, plain, quoted


class Order(NamedTuple):
    """What has been said so far of an action."""

    deed: str = ""
    targets: str = ""
    roll: Roll = ""
    slot: int = 0
    bonus: str = ""


class Aiming(Event):
    """There is a choice to make first."""

    who: Character
    order: Order
    by_gm: bool


def act(
    play: Play, name: str = "", targets: str = "", roll: Roll = "", slot: int = 0, bonus: str = ""
) -> None:
    """With no targets it asks, unless there is nothing to choose."""
    who = actor(play)
    deed = deeds.chosen(who, name)
    if (bonus and not deed.is_attack) or (roll and not (deed.is_attack or deed.first.save)):
        raise RuleError(
            _("{action} is no attack. Leave out “roll” and “bonus”.", action=deed.label)
        )
    found = find_several(play, targets) if targets else _obvious(play.table, who, deed, name, slot)
    if found is None:
        play.emit(Aiming(who, Order(deed.name, "", roll, slot, bonus), play.is_gm))
        return
    slot, paid = deeds.pay(play, who, deed.first, slot)
    sustained = "concentration" in deed.first.traits
    blow = blows.begun(play, who, deed.label, deed=deed.name, notes=[paid], sustained=sustained)
    if deed.has_numbers:
        blows.make_room(play)
    if deed.is_attack:
        _attack(play, who, blow, deed, found, Order("", "", roll, slot, bonus))
    elif deed.first.save:
        blows.demand_save(play, blow, deed.first, found, roll, slot)
    elif deed.has_numbers:
        _deal(play, blow, deed.first, found, slot)
    else:
        resting.note_use(play, who, deed.label, paid)
    if sustained:
        concentration.begin(play, who, deed.first.name)
    if not deed.has_numbers and found:
        effect = _effect_of(play.table, who, deed.first)
        inflict(play, who, found, effect or deed.name, sustained)


def actor(play: Play) -> Character:
    require_d20(play)
    who = seating.acting(play)
    if sheet_of(who).hp == 0:
        raise RuleError(_("{who} is at 0 hit points, and cannot act.", who=who))
    play.emit(UpkeepDone())
    return who


def use(play: Play, name: str, targets: str = "", slot: int = 0, amount: int = 0) -> None:
    """An action, a spell or a counter."""
    require_d20(play)
    who = seating.acting(play)
    creature = creature_of(who)
    things: list[tuple[str, Counter | str | None]]
    things = [(d.name, None) for d in deeds.deeds_of(creature)]
    taken = {fold(name) for name, _deed in things}
    things += [(c.name, c) for c in creature.counters if fold(c.name) not in taken]
    things += [(c.name, c.name) for c in who.beside_the_sheet() if fold(c.name) not in taken]
    counter = pick(name, things, _("action or counter"))
    if counter is None and not amount:
        act(play, name, targets, "", slot)
    elif isinstance(counter, str) and not (targets or slot):
        counters.set_(play, counter, f"-{amount or 1}", who.id)
    elif isinstance(counter, Counter) and not (targets or slot):
        resting.spend(play, who, counter, amount or 1)
    else:
        raise RuleError(_("“amount” is for a counter, and “target” and “slot” are for an action."))


def save(
    play: Play,
    who: str,
    ability: str,
    dc: int,
    damage: str = "",
    half: bool = True,
    roll: Roll = "",
) -> None:
    """A save that is on no sheet. From a GM who names nobody with `as`, it is nobody's doing."""
    edition = require_d20(play)
    source = actor(play) if play.actor.acting_as or not play.is_gm else None
    long = ABILITIES | PF2_SAVES
    ability = pick(
        fold(ability).removesuffix(" save"), ((long[s], s) for s in edition.saves), _("save")
    )
    with in_range(quoted(damage)):
        dealt = read_action("damage", plain(damage), edition.game)[0]
    if dealt != Action(name="damage", damage=dealt.damage, conditions=dealt.conditions):
        raise RuleError(_("{text} is not damage, such as 8d6 fire.", text=quoted(damage)))
    success = edition.usual_success if half and dealt.damage else "none"
    saving = Save(
        ability=ability, dc=dc, damage=dealt.damage, success=success, conditions=dealt.conditions
    )
    targets = find_several(play, who)
    blows.make_room(play)
    blow = blows.begun(play, source, "")
    blows.demand_save(play, blow, Action(name="save", save=saving), targets, roll)


def inflict(
    play: Play, who: Character | None, bearers: list[Character], effect: str, sustained: bool
) -> None:
    """At once on those whom the actor plays or fights beside. On the rest it is proposed."""
    sides = {Side.PARTY, Side.ALLY}
    at_once = [b for b in bearers if play.controls(b) or (who and {b.side, who.side} <= sides)]
    immune = [one for one in at_once if is_immune(one, conditions.read(effect)[0])]
    if immune:
        play.note(_("No {effect} for {who}.", effect=effect, who=listed(immune)))
    if affected := [one for one in at_once if one not in immune]:
        for bearer in affected:
            play.game.add_condition(play, bearer, effect, None)
        effects.note_start(play, affected, effect)
    for bearer in bearers:
        if bearer not in at_once:
            effects.propose(play, bearer, effect)
    if who and sustained:
        concentration.sustain(play, who, bearers, effect)


def candidates(table: Table, who: Character, deed: Deed) -> list[Character]:
    """Those whom it is likely meant for."""
    if deed.has_numbers and not deed.heals:
        return [one for one in table.opponents(who) if sheet_of(one).hp != 0] or table.opponents(
            who
        )
    here = table.combatants() or table.cast()
    friends = [one for one in here if (one.side is Side.FOE) == (who.side is Side.FOE)]
    return sorted(friends, key=lambda one: (sheet_of(one).hp != 0, one.id != who.id))


def _obvious(
    table: Table, who: Character, deed: Deed, named: str, slot: int
) -> list[Character] | None:
    creature, action = creature_of(who), deed.first
    if not named and sum(one.has_numbers for one in deeds.deeds_of(creature)) > 1:
        return None
    if action.higher and not slot and len(deeds.slots_for(creature, action)) > 1:
        return None
    if deed.has_numbers and not deed.heals:
        # The last foe is not felled unwarned while goals are open.
        likely = candidates(table, who, deed)
        return likely if len(likely) == 1 and not goals.at_stake(table, *likely) else None
    is_for_someone = deed.heals or _effect_of(table, who, action)
    if not is_for_someone:
        return []
    return None if deeds.is_spell(action) else [who]


def _effect_of(table: Table, who: Character, action: Action) -> str:
    """What an action with no numbers puts on its targets, if the rules know of anything."""
    if action.conditions:
        return action.conditions[0]
    base = conditions.read(action.name)[0]
    known = base in edition_of(table).conditions or conditions.own_causes(action.name)
    guards = any(defense.during == base for defense in creature_of(who).defenses)
    return action.name if known or guards else ""


def _attack(
    play: Play, who: Character, blow: Blow, deed: Deed, targets: list[Character], order: Order
) -> None:
    """A multiattack is shared out among the targets, and spares those whom it has felled."""
    several = len(deed.actions) > 1
    actions = deed.actions if several else deed.actions * len(targets)
    made: list[tuple[Action, Hit]] = []
    turns = cycle(targets)
    for action in actions[:MAX_HITS]:
        felled = {hit.target for _one, hit in made if sheet_of(play.fresh(hit.target)).hp == 0}
        if len(felled) == len(targets):
            break
        target = next(one for one in turns if one.id not in felled)
        if several and made:
            deeds.pay(play, who, action)
        hit = attacks.attack(play, who, action, target, order.roll, order.bonus, order.slot)
        made.append((action, hit))
    blows.post(play, blow.evolve(hits=[hit for _one, hit in made]))
    for action, hit in made:
        follow_with_save(play, who, action, hit)


def follow_with_save(play: Play, who: Character, action: Action, hit: Hit) -> None:
    target = play.fresh(hit.target)
    if action.save and hit.landing and not play.game.is_out(target):
        blow = blows.begun(play, who, action.name, follows=(hit.target, hit.landing.serial))
        blows.demand_save(play, blow, action, [target])


def _deal(play: Play, blow: Blow, action: Action, targets: list[Character], slot: int) -> None:
    fields, arithmetic = blows.rolled_once(play, (*action.damage, *action.added_at(slot)))
    fields |= {"traits": blows.traits_of(action), "offers": action.conditions}
    hits = [harm.land(play, harm.hit_on(who, **fields)) for who in targets]
    blows.post(play, blow.evolve(hits=hits, notes=(*blow.notes, *arithmetic)))
