"""What the effects on someone do to a roll. An effect is known by its name, as it was typed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.games.d20.sheet import sheet_of
from rules.message import Text, _, listed, signed, spaced
from rules.state.character import Character
from rules.text import fold

_VALUED = re.compile(r"([^\W\d][^0-9(:]*?)(?: ([0-9]{1,2}))?(?: ?[(:].*)?")
_OWN = re.compile(
    r"([-+])([0-9]{0,2})(?:d([1-9][0-9]?))? (?:to )?(ac|attack|save|check|damage)s?\b"
)
_SYNONYMS = {
    "blessed": "bless",
    "baned": "bane",
    "dodge": "dodging",
    "exhausted": "exhaustion",
    "paralysed": "paralyzed",
    "flat-footed": "off-guard",
    "off guard": "off-guard",
    "raise a shield": "raised shield",
    "concentration": "concentrating",
    "raging": "rage",
}


class Shift(NamedTuple):
    """One thing that a condition does."""

    on: str
    """Phrases with commas between. It bears on a roll that has every word of one as a tag."""
    edge: int = 0
    by: int = 0
    """For each point of the condition's value. With `sides`, it counts dice."""
    sides: int = 0
    kind: str = ""
    """Of one kind, only the best bonus and the worst penalty count."""
    decides: bool = False
    """The save fails, or the hit is critical."""
    least: int = 1
    """The value of the condition from which it holds."""

    @property
    def amount(self) -> Text:
        return spaced(signed(self.by)) if not self.sides else f"{self.by:+}d{self.sides}"


class Cause(NamedTuple):
    name: Text
    """Blank for what was typed with the roll."""
    shift: Shift


Conditions = Mapping[str, tuple[Shift, ...]]


@lru_cache(maxsize=1024)
def read(name: str) -> tuple[str, int]:
    """`Frightened 2 (dragon)` is frightened, with a value of 2."""
    found = _VALUED.fullmatch(fold(name))
    base, value = (found[1], int(found[2] or 1)) if found else (fold(name), 1)
    return _SYNONYMS.get(base, base), value


def held(who: Character) -> dict[str, tuple[Text, int]]:
    """Each condition's name as shown, and its highest value."""
    found: dict[str, tuple[Text, int]] = {}
    if sheet_of(who).hp == 0:
        found["unconscious"] = _("unconscious"), 1
    for effect in sorted(who.effects, key=lambda effect: read(effect.name)[1]):
        base, value = read(effect.name)
        found[base] = effect.name, value
    return found


def value_of(who: Character, condition: str) -> int:
    return held(who).get(condition, ("", 0))[1]


def names_of(who: Character, condition: str) -> list[str]:
    return [effect.name for effect in who.effects if read(effect.name)[0] == condition]


def causes(known: Conditions, who: Character, *tags: str) -> list[Cause]:
    """With those of effects that spell out their own, such as `Shield +5 ac`."""
    if not (conditions := held(who)):
        return []
    found = [
        Cause(name, shift._replace(by=shift.by * value))
        for base, (name, value) in conditions.items()
        for shift in known.get(base, ())
        if value >= shift.least and _bears_on(shift.on, tags)
    ]
    own = (cause for effect in who.effects for cause in own_causes(effect.name))
    return _stacked([*found, *(cause for cause in own if _bears_on(cause.shift.on, tags))])


@lru_cache(maxsize=256)
def own_causes(name: str) -> tuple[Cause, ...]:
    label = re.split(r" ?[-+−](?=[0-9d])", name, maxsplit=1)[0] or name
    return tuple(
        Cause(label, Shift(on, by=int(sign + (count or "1")), sides=int(sides or 0)))
        for sign, count, sides, on in _OWN.findall(fold(name))
        if count or sides
    )


def flat(found: Iterable[Cause]) -> int:
    return sum(cause.shift.by for cause in found if not cause.shift.sides)


def amounts(found: Iterable[Cause]) -> Text:
    return listed(spaced(shift.amount, name) for name, shift in found if shift.by)


def _bears_on(on: str, tags: Iterable[str]) -> bool:
    return any(map(set(tags).issuperset, map(str.split, on.split(","))))


def _stacked(found: list[Cause]) -> list[Cause]:
    kept: dict[object, Cause] = {}
    for index, cause in enumerate(found):
        key = (cause.shift.kind, cause.shift.by > 0) if cause.shift.kind else index
        if key not in kept or abs(cause.shift.by) > abs(kept[key].shift.by):
            kept[key] = cause
    return list(kept.values())
