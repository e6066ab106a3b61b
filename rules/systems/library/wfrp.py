"""Warhammer Fantasy Roleplay, fourth edition: a d100 under the skill, with Success Levels."""

from collections.abc import Iterator

from rules.message import Text, _, bold
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    SUCCESS,
    TARGET,
    TOTAL,
    added,
    bcdice,
    doubles,
    maiden,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Initiative, Outcome, Step
from rules.systems.system import Roll, System


def pools(ask: Ask) -> list[Pool]:
    return [Pool(1, 100, TOTAL)]


def passes(ask: Ask, t: Tally) -> bool:
    return t["dice"] <= max(5, min(ask.n, 95))


def total(ask: Ask, t: Tally) -> int:
    """The Success Levels."""
    rolled = t["dice"]
    levels = ask.n // 10 - rolled // 10
    levels = max(levels, 1) if rolled <= 5 else min(levels, -1) if rolled >= 96 else levels
    return levels + ask["fortune"]


def judge(ask: Ask, t: Tally) -> Outcome:
    if passes(ask, t):
        return CRITICAL if doubles(t["dice"]) else SUCCESS
    return FUMBLE if doubles(t["dice"]) else FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    size = abs(total(ask, t))
    yield added(t["dice"], vs=ask.n, sign="≤")
    yield bold(_("{levels} SL", levels=f"{'+' if passes(ask, t) else '−'}{size}"))
    yield (_("Marginal"), "", _("Impressive"), _("Astounding"))[min(size // 2, 3)]


def steps(roll: Roll) -> Iterator[Step]:
    if not passes(roll.ask, roll.tally):
        if not roll.step:
            yield Step("reroll", _("Fortune: reroll"), "fortune", roll.request.pools)
    elif not roll.took("level"):
        yield Step("level", _("Fortune: +1 SL"), "fortune", changes={"fortune": 1})


SYSTEM = System(
    "wfrp",
    "Warhammer Fantasy Roleplay 4e",
    "wfrp 45+20",
    TARGET,
    (),
    outcomes=(CRITICAL, SUCCESS, FAILURE, FUMBLE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    aliases=(
        maiden("wfrp67 + 20", "wfrp([0-9]+)", "wfrp {1}"),
        bcdice("WH(43-20)", r"wh(?:([0-9]+)|\(([-+0-9]+)\))", "wfrp {1}{2}"),
    ),
    initiative=Initiative("{}"),
    credit="Warhammer is a trademark of Games Workshop.",
    notes=("Doubles are named on every test, in combat or not.",),
)
