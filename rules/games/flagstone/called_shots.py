"""Where a blow can be aimed, and the secondary effect of each place."""

import re
from dataclasses import dataclass
from typing import TypeVar

from rules.errors import RuleError
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.stats import MAX_HITS, Stats, Use, Wounds
from rules.text import counted, fold, pick

S = TypeVar("S", bound=Stats)

PER_SIZE = 2
HIT_PENALTY = 2
PER_POTENCY = 2


@dataclass(frozen=True, slots=True)
class Aim:
    name: str
    cr: int
    wound: str = ""
    """A field of `Wounds`, or "breath". Equipment has none."""
    effect: str = "The GM rules on the item"


def _part(name: str, sizes_down: int, wound: str, effect: str) -> Aim:
    return Aim(name, PER_SIZE * sizes_down, wound, effect)


_COVERABLE = (
    _part("torso", 0, "breath", "Drains Breath"),
    *(_part(name, 1, "leg", "Lowers MSR") for name in ("leg", "tail")),
    _part("arm", 1, "arm", "−2 to Strike"),
    *(_part(name, 2, "hand", "−2 to Wield and Utilize") for name in ("head", "hand", "foot")),
    _part("eyes", 3, "sight", "Penalty to every CR"),
    _part("ears", 3, "hearing", "Penalty to hearing"),
    _part("nose", 3, "smell", "Penalty to smell"),
)
AIMS = (
    *_COVERABLE,
    _part("vital organ", 3, "withering", "Withers Stamina"),
    Aim("wielded item", 2),
    Aim("carried object", 2),
    *(Aim(f"worn on {part.name}", part.cr) for part in _COVERABLE),
)
_OTHER_NAMES = {
    "torso": ("body", "chest"),
    "leg": ("legs",),
    "tail": ("tails",),
    "arm": ("arms",),
    "head": ("heads",),
    "hand": ("hands",),
    "foot": ("feet",),
    "eyes": ("eye", "sight", "vision", "sensory", "sensory organ", "sensory organs"),
    "ears": ("ear", "hearing"),
    "nose": ("smell",),
    "vital organ": ("vitals", "vital organs", "heart"),
    "wielded item": ("weapon", "shield", "wielded equipment"),
    "carried object": ("carried objects", "carried item"),
    "worn on torso": ("armour", "armor"),
    "worn on head": ("helmet",),
}
_NAMES = {other: name for name, others in _OTHER_NAMES.items() for other in others}


def aim_named(typed: str) -> Aim:
    """A suggestion's odds, after its dot, are ignored."""
    name = fold(typed).partition("·")[0].strip()
    if worn := re.fullmatch(r"worn\b(?: equipment| item)?[ :-]*(?:on )?(?:the )?(.*)", name):
        if not worn[1]:
            raise RuleError("Say which part it covers, such as “worn on head” or “worn on torso”.")
        name = f"worn on {_NAMES.get(worn[1], worn[1])}"
    return pick(_NAMES.get(name, name), ((aim.name, aim) for aim in AIMS), "called shot")


def wound(sheet: S, aim: Aim, final: Rank, range_: Rank) -> tuple[S, str]:
    """The sheet after a hit, and what this hit did, in words that say nothing of the sheet."""
    potency, wounds = final.lowered(1).value, sheet.wounds
    match aim.wound:
        case "":
            return sheet, ""
        case "breath":
            lost = potency * range_.lowered(1)
            return _knocked(sheet, lost), f"loses {lost} Breath"
        case "leg":
            ranks = potency // 2
            said = f"MSR drops {counted(ranks, 'rank')}" if ranks else "too light to lower MSR"
            return sheet.with_wounds(leg=min(Rank.S.value, wounds.leg + ranks)), said
        case "arm" | "hand":
            timers = sorted((*getattr(wounds, aim.wound), potency), reverse=True)[:MAX_HITS]
            said = f"{aim.effect} for {counted(potency, 'round')}"
            return sheet.with_wounds(**{aim.wound: timers}), said
        case "withering":
            withering = min(Rank.S.value, wounds.withering + potency)
            said = f"Stamina takes {counted(potency, 'rank')} of withering"
            return sheet.with_wounds(withering=withering), said
        case sense:
            penalty = PER_POTENCY * potency
            worst = max(penalty, getattr(wounds, sense))
            return sheet.with_wounds(**{sense: worst}), f"−{penalty} to {sense}"


def _knocked(sheet: S, lost: int) -> S:
    from_temporary = min(lost, sheet.temporary_breath)
    left = sheet.breath.now - (lost - from_temporary)
    winded = sheet.winded or (Rank.E if left < 0 else None)
    sheet = sheet.evolve(temporary_breath=sheet.temporary_breath - from_temporary, winded=winded)
    return sheet.with_pool("breath", left)


def penalties(sheet: Stats, use: Use) -> list[tuple[str, int]]:
    """What wounds take off a CR of this kind."""
    wounds = sheet.wounds
    found = []
    if use is Use.STRIKE:
        found.append(("arm", -HIT_PENALTY * len(wounds.arm)))
    elif use in (Use.WIELD, Use.UTILIZE):
        found.append(("head, hand or foot", -HIT_PENALTY * len(wounds.hand)))
    elif use in (Use.HEARING, Use.SMELL):
        found.append((use.value, -getattr(wounds, use)))
    if use is Use.SIGHT or not sheet.compensating_sense:
        found.append(("sight", -wounds.sight))
    return found


def after_a_turn(wounds: Wounds) -> Wounds:
    def ticked(timers: tuple[int, ...]) -> list[int]:
        return [rounds - 1 for rounds in timers if rounds > 1]

    return wounds.evolve(arm=ticked(wounds.arm), hand=ticked(wounds.hand))
