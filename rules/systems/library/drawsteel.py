"""Draw Steel: 2d10 for one of three tiers."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import MODIFIER, TOTAL, added, count
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Grade, Outcome, Step
from rules.systems.system import Roll, System

TIERS = (
    Outcome("tier-1", _("Tier 1"), Grade.BAD),
    Outcome("tier-2", _("Tier 2"), Grade.MIXED),
    Outcome("tier-3", _("Tier 3"), Grade.GOOD),
)


def pools(ask: Ask) -> list[Pool]:
    return [Pool(2, 10, TOTAL)]


def edges(ask: Ask) -> int:
    return min(ask["edge"], 2) - min(ask["bane"], 2)


def bonus(ask: Ask) -> int:
    return {1: 2, -1: -2}.get(edges(ask), 0)


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + ask.n + bonus(ask)


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled = total(ask, t)
    tier = (rolled >= 12) + (rolled >= 17) + int(edges(ask) / 2)
    return TIERS[2 if t["dice"] >= 19 else max(0, min(2, tier))]


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, bonus(ask))
    yield {2: _("Double edge: one tier up"), -2: _("Double bane: one tier down")}.get(
        edges(ask), ""
    )


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step and roll.outcome is not TIERS[2]:
        yield Step("hero", _("Hero token"), "hero tokens", roll.request.pools)


SYSTEM = System(
    "drawsteel",
    "Draw Steel",
    "drawsteel +2 edge",
    MODIFIER,
    (count("edge", "edges"), count("bane", "banes")),
    outcomes=TIERS[::-1],
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    flags=(Flag("critical", _("Critical"), lambda ask, t: t["dice"] >= 19),),
    spellings=(Alias("double (edge|bane)", "{1} 2"),),
    credit="Undercup is an independent product published under the DRAW STEEL Creator License and "
    "is not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC.",
    notes=("A hero token rerolls a test, not an ability roll. That is left to you.",),
)
