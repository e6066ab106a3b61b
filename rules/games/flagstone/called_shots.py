"""Where a blow can be aimed, and the secondary effect of each place."""

import re
from functools import lru_cache
from typing import TypeVar

from rules.errors import RuleError
from rules.frozen import frozen
from rules.games.flagstone.breath import is_winded_at_zero
from rules.games.flagstone.house_rules import SENSE_HITS
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.stats import MAX_HITS, MAX_MODIFIER, SENSES, Stats, Use, Wounds
from rules.message import Text, _, ngettext
from rules.state.formula_rules import Rules, setting
from rules.text import fold, pick

S = TypeVar("S", bound=Stats)

PER_SIZE = 2
HIT_PENALTY = 2
PER_POTENCY = 2
HAMPERED = {"arm": _("Strike"), "hand": _("Wield and Utilize")}
"""What each timed wound is a penalty to."""


@frozen
class Aim:
    name: str
    """As it is typed and stored."""
    label: Text
    cr: int
    wound: str = ""
    """A field of `Wounds`, or "breath". Equipment has none."""

    @property
    def effect(self) -> Text:
        return _EFFECTS[self.wound]


_EFFECTS = {
    "": _("The GM rules on the item"),
    "breath": _("Drains Breath"),
    "leg": _("Lowers MSR"),
    **{
        part: _("−{penalty} to {uses}", penalty=HIT_PENALTY, uses=uses)
        for part, uses in HAMPERED.items()
    },
    "sight": _("Penalty to every CR"),
    "hearing": _("Penalty to hearing"),
    "smell": _("Penalty to smell"),
    "withering": _("Withers Stamina"),
}
_COVERABLE = (
    Aim("torso", _("torso"), 0, "breath"),
    Aim("leg", _("leg"), PER_SIZE, "leg"),
    Aim("tail", _("tail"), PER_SIZE, "leg"),
    Aim("arm", _("arm"), PER_SIZE, "arm"),
    Aim("head", _("head"), 2 * PER_SIZE, "hand"),
    Aim("hand", _("hand"), 2 * PER_SIZE, "hand"),
    Aim("foot", _("foot"), 2 * PER_SIZE, "hand"),
    Aim("eyes", _("eyes"), 3 * PER_SIZE, "sight"),
    Aim("ears", _("ears"), 3 * PER_SIZE, "hearing"),
    Aim("nose", _("nose"), 3 * PER_SIZE, "smell"),
)
AIMS = (
    *_COVERABLE,
    Aim("vital organ", _("vital organ"), 3 * PER_SIZE, "withering"),
    Aim("wielded item", _("wielded item"), 2),
    Aim("carried object", _("carried object"), 2),
    *(Aim(f"worn on {part.name}", _("worn on {part}", part=part), part.cr) for part in _COVERABLE),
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


@lru_cache(maxsize=256)
def aim_named(typed: str) -> Aim:
    """A suggestion's odds, after its dot, are ignored."""
    name = fold(typed).partition("·")[0].strip()
    if worn := re.fullmatch(r"worn\b(?: equipment| item)?[ :-]*(?:on )?(?:the )?(.*)", name):
        if not worn[1]:
            raise RuleError(
                _("Say which part it covers, such as “worn on head” or “worn on torso”.")
            )
        name = f"worn on {_NAMES.get(worn[1], worn[1])}"
    return pick(_NAMES.get(name, name), ((aim.name, aim) for aim in AIMS), _("called shot"))


def wound(sheet: S, aim: Aim, final: Rank, range_: Rank, rules: Rules) -> tuple[S, Text]:
    """The sheet after a hit, and what this hit did, in words that say nothing of the sheet."""
    potency, wounds = final.lowered(1).value, sheet.wounds
    match aim.wound:
        case "":
            return sheet, ""
        case "breath":
            lost = potency * range_.lowered(1)
            return _knocked(sheet, lost, is_winded_at_zero(rules)), _(
                "loses {count} Breath", count=lost
            )
        case "leg":
            ranks = potency // 2
            said = ngettext("MSR drops {count} rank", "MSR drops {count} ranks", ranks)
            said = said if ranks else _("too light to lower MSR")
            return sheet.with_wounds(leg=min(Rank.S.value, wounds.leg + ranks)), said
        case "arm" | "hand":
            timers = sorted((*getattr(wounds, aim.wound), potency), reverse=True)[:MAX_HITS]
            said = ngettext(
                "{effect} for {count} round",
                "{effect} for {count} rounds",
                potency,
                effect=aim.effect,
            )
            return sheet.with_wounds(**{aim.wound: timers}), said
        case "withering":
            withering = min(Rank.S.value, wounds.withering + potency)
            said = ngettext(
                "Stamina takes {count} rank of withering",
                "Stamina takes {count} ranks of withering",
                potency,
            )
            return sheet.with_wounds(withering=withering), said
        case sense:
            penalty = PER_POTENCY * potency
            was, adds = getattr(wounds, sense), setting(rules, SENSE_HITS) == "add"
            worst = min(was + penalty, MAX_MODIFIER) if adds else max(was, penalty)
            said = _("−{penalty} to {sense}", penalty=penalty, sense=SENSES[sense])
            return sheet.with_wounds(**{sense: worst}), said


def _knocked(sheet: S, lost: int, winded_at_zero: bool) -> S:
    from_temporary = min(lost, sheet.temporary_breath)
    left = sheet.breath.now - (lost - from_temporary)
    winded = sheet.winded or (
        Rank.E if left < 0 or (winded_at_zero and left == 0 and lost > from_temporary) else None
    )
    sheet = sheet.evolve(temporary_breath=sheet.temporary_breath - from_temporary, winded=winded)
    return sheet.with_pool("breath", left)


def penalties(sheet: Stats, use: Use) -> list[tuple[Text, int]]:
    """What wounds take off a CR of this kind."""
    wounds = sheet.wounds
    found: list[tuple[Text, int]] = []
    if use is Use.STRIKE:
        found.append((_("arm"), -HIT_PENALTY * len(wounds.arm)))
    elif use in (Use.WIELD, Use.UTILIZE):
        found.append((_("head, hand or foot"), -HIT_PENALTY * len(wounds.hand)))
    elif use in (Use.HEARING, Use.SMELL):
        found.append((SENSES[use], -getattr(wounds, use)))
    if use is Use.SIGHT or not sheet.compensating_sense:
        found.append((SENSES["sight"], -wounds.sight))
    return found


def after_a_turn(wounds: Wounds) -> Wounds:
    def ticked(timers: tuple[int, ...]) -> list[int]:
        return [rounds - 1 for rounds in timers if rounds > 1]

    return wounds.evolve(arm=ticked(wounds.arm), hand=ticked(wounds.hand))
