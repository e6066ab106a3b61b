"""What a Flagstone formula can call a sheet's numbers. A rank counts from E, 1, to S, 6."""

from functools import partial

from rules.dice.formula import Named
from rules.games.flagstone.stats import MAX_MODIFIER, MAX_POOL, POOLS, Domain, Stats
from rules.message import _
from rules.state.formula_rules import Reader

MAX_SIDES = 30

RANK = Named(1, 6)
DIE = Named(2, MAX_SIDES)
COUNT = Named(0, MAX_MODIFIER)
RATING = {"potency": RANK, "range": RANK, "efficiency": RANK, "die": DIE}
SHEET = {
    **{f"{of}_{part}": one for of in ("msr", *POOLS) for part, one in RATING.items()},
    "msr_efficiency": Named(1, 6, _("MSR Efficiency")),
    **{pool: Named(-MAX_POOL, MAX_POOL, label) for pool, label in POOLS.items()},
    **{f"max_{pool}": Named(0, MAX_POOL) for pool in POOLS},
    "loadout": Named(1, 6, _("loadout")),
    "size": RANK,
    "winded": Named(0, 6),
    "withering": Named(0, 6),
    "repeat_penalty": COUNT,
}
DEFENDER = {
    "prevention": Named(-MAX_MODIFIER, MAX_MODIFIER, _("Prevention")),
    "avoidance": Named(-MAX_MODIFIER, MAX_MODIFIER, _("Avoidance")),
    "mitigation": Named(-MAX_MODIFIER, MAX_MODIFIER, _("Mitigation")),
    **{f"is_{domain}": Named(0, 1) for domain in Domain},
    **SHEET,
}
"""With the defences, and a 1 or a 0, for the domain of the action."""


def numbers_of(sheet: Stats, dice: tuple[int, ...], domain: Domain = Domain.PHYSICAL) -> Reader:
    """`dice` has the die of each Range."""
    return partial(_number, sheet, dice, domain)


def _number(sheet: Stats, dice: tuple[int, ...], domain: Domain, name: str) -> int:
    if name in ("prevention", "avoidance", "mitigation"):
        return int(getattr(sheet.defence(domain), name))
    first, _unused, last = name.partition("_")
    if last in RATING:
        rating = sheet.speed if first == "msr" else sheet.pool(first).rating
        return dice[rating.range - 1] if last == "die" else int(getattr(rating, last))
    if first == "is":
        return int(domain == last)
    if first == "max":
        return sheet.pool(last).most
    if name in POOLS:
        return sheet.pool(name).now
    return sheet.wounds.withering if name == "withering" else int(getattr(sheet, name) or 0)
