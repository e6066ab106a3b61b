"""What a creature can choose to do, and what it pays for that."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20.damage import HEALING
from rules.games.d20.sheet import D20Sheet, sheet_of
from rules.message import Text, _, joined, spaced
from rules.sheets.d20 import Action, Cost, Counter, Creature, Step
from rules.sheets.d20.typed_action import STARTS, read_action
from rules.sheets.d20.words import LONGEST_NAME
from rules.state.character import Character
from rules.state.game_state import in_range
from rules.text import lookup, pick, plain, quoted

_MISSILE = re.compile(r"bow\b|\b(?:sling|dart|blowgun|pistol|musket|bolt|ray|blast|rock)\b", re.I)


class Deed(NamedTuple):
    """An action, its other damage, or a multiattack."""

    name: str
    """As it is typed."""
    label: Text
    actions: tuple[Action, ...]

    @property
    def first(self) -> Action:
        return self.actions[0]

    @property
    def is_attack(self) -> bool:
        return self.first.bonus is not None

    @property
    def heals(self) -> bool:
        return bool(self.first.damage) and self.first.damage[0].type == HEALING

    @property
    def has_numbers(self) -> bool:
        return self.is_attack or bool(self.first.save or self.first.damage)


def deeds_of(creature: Creature) -> list[Deed]:
    """Multiattacks, then attacks, then the rest."""
    return [*_usual(creature), *_other_damage(creature)]


def ready(who: Character) -> Iterator[Deed]:
    """Those with numbers that they can use now, in the same order."""
    creature = sheet_of(who).creature
    for some in (_usual, _other_damage):
        yield from (d for d in some(creature) if d.has_numbers and is_ready(who, d.first))


def chosen(who: Character, typed: str) -> Deed:
    """By name; the usual one if that is blank; or as typed in full: `+5 1d8+3 slashing`."""
    creature = sheet_of(who).creature
    if not typed and (usual := next(ready(who), None)):
        return usual
    plain_ones = [(deed.name, deed) for deed in _usual(creature)]
    every = plain_ones + [(deed.name, deed) for deed in _other_damage(creature)]
    if deed := lookup(typed, every, whole=True) or lookup(typed, plain_ones):
        return deed
    text = plain(typed)
    if terms := re.search(rf"(?<!\w)[-+][0-9]|{STARTS.pattern}", text, re.I):
        name = (text[: terms.start()].strip(" :") or text)[:LONGEST_NAME]
        with in_range(quoted(text)):
            action = read_action(name, text[terms.start() :], creature.game)[0]
        return Deed(typed, name, (action,))
    if not plain_ones or not typed:
        raise RuleError(
            _(
                "{who} has no attack ready. Add one with /track sheet, such as "
                "`longsword +5 1d8+3 slashing`.",
                who=who,
            )
        )
    return pick(typed, plain_ones, _("action"))


def is_spell(action: Action) -> bool:
    return bool(action.level) or "cantrip" in action.traits or "spell" in action.traits


def tags_of(action: Action) -> tuple[str, ...]:
    """Its reach, and what it draws on. With no trait to say so, a name may show a missile."""
    spell = is_spell(action)
    ranged = "melee" not in action.traits and (
        spell
        or "ranged" in action.traits
        or action.trait("range") is not None
        or bool(_MISSILE.search(action.name))
    )
    nimble = ranged or "finesse" in action.traits
    return "ranged" if ranged else "melee", "spell" if spell else "dex" if nimble else "str"


def slots_for(creature: Creature, action: Action) -> dict[int, Counter]:
    """By level, the slots left that it could spend: of one level, those that come back soonest."""
    if not _takes_a_slot(creature, action):
        return {}
    fitting = [c for c in creature.counters if (c.slot or 0) >= action.level and c.left]
    fitting.sort(key=lambda counter: (counter.slot, counter.rest == "short"))
    return {c.slot or 0: c for c in fitting}


def is_ready(who: Character, action: Action) -> bool:
    sheet, cost = sheet_of(who), action.cost
    if cost and getattr(sheet.creature.counter(cost.counter), "left", 0) < cost.amount:
        return False
    if _takes_a_slot(sheet.creature, action) and not slots_for(sheet.creature, action):
        return False
    return action.name not in sheet.recharging


def pay(play: Play, who: Character, action: Action, slot: int = 0) -> tuple[int, Text]:
    """The level that it is cast at, and what is left of the counter that paid."""
    sheet, cost = sheet_of(play.fresh(who)), action.cost
    if slot and not 0 < action.level <= slot:
        raise RuleError(
            _("{action} cannot use a slot of level {slot}.", action=action.name, slot=slot)
        )
    if action.name in sheet.recharging:
        raise RuleError(_("{action} has not recharged yet.", action=action.name))
    if action.recharge and play.in_conflict:
        sheet = sheet.evolve(recharging=(*sheet.recharging, action.name))
    if _takes_a_slot(sheet.creature, action):
        slots = slots_for(sheet.creature, action)
        slot = slot or min(slots, default=action.level)
        if slot not in slots:
            raise RuleError(_("{who} has no slot of level {slot} left.", who=who, slot=slot))
        cost = Cost(counter=slots[slot].name)
    if cost:
        sheet = sheet.evolve(creature=sheet.creature.spent(cost))
    if cost or action.recharge:
        play.change(who, sheet=sheet)
    return slot or action.level, left_of(sheet, cost.counter) if cost else ""


def left_of(sheet: D20Sheet, name: str) -> Text:
    counter = sheet.creature.counter(name)
    if counter is None:
        return ""
    return _(
        "{counter}: {left}/{most} left", counter=counter.name, left=counter.left, most=counter.most
    )


def _takes_a_slot(creature: Creature, action: Action) -> bool:
    """A spell with uses of its own does not, nor any spell of a creature that has no slots."""
    return bool(action.level) and not action.cost and any(c.slot for c in creature.counters)


def _usual(creature: Creature) -> list[Deed]:
    actions = [action for action in creature.actions if not action.rider]
    actions.sort(key=lambda a: 0 if a.bonus is not None else 1 if a.save or a.damage else 2)
    return [*_multiattacks(creature), *[Deed(a.name, a.name, (a,)) for a in actions]]


def _other_damage(creature: Creature) -> list[Deed]:
    return [
        Deed(name, name, (action.evolve(damage=action.instead),))
        for action in creature.actions
        if action.instead and (name := f"{action.name} ({action.instead[0].dice})")
    ]


def _multiattacks(creature: Creature) -> list[Deed]:
    """Only a routine's attacks are made. A choice is its first attack, or else its last."""
    found: dict[tuple[str, ...], tuple[Action, ...]] = {}
    for routine in creature.multiattack:
        for choice in (0, -1):
            made = tuple(a for step in routine for a in _attacks(creature, step, choice))
            if made:
                found.setdefault(tuple(action.name for action in made), made)
    deeds = []
    for number, (names, actions) in enumerate(found.items(), 1):
        attacks = joined(", ", dict.fromkeys(names)) if len(found) > 1 else ""
        label = spaced(_("Multiattack"), attacks and _("({cause})", cause=attacks))
        deeds.append(Deed("multiattack" + f" {number}" * (number > 1), label, actions))
    return deeds


def _attacks(creature: Creature, step: Step, choice: int) -> list[Action]:
    attacks = [a for name in step.of if (a := creature.action(name)) and a.bonus is not None]
    return [attacks[choice]] * step.count if attacks else []
