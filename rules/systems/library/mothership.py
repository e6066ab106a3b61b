"""Mothership, first edition: 00 to 99 under the stat, and the Panic Check."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    ADV,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    DIS,
    FAILURE,
    SUCCESS,
    TARGET,
    TOTAL,
    added,
    dice,
    doubles,
    edged,
    flag,
    maiden,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Grade, Outcome, Step
from rules.systems.system import Roll, System

PERCENTILE = Kind("plain", reads=[f"{side % 100:02}" for side in range(1, 101)])
STEADY = Outcome("steady", _("Steady"), Grade.GOOD)
PANICKED = Outcome("panicked", _("Panic"), Grade.DISASTER)


def verdict(rolled: int, target: int) -> Outcome:
    if rolled == 0 or rolled < min(target, 90):
        return CRITICAL_SUCCESS if doubles(rolled) else SUCCESS
    return CRITICAL_FAILURE if doubles(rolled) else FAILURE


def settle(ask: Ask) -> Text | None:
    return (
        _("A Panic Check here is one die.") if ask["panic"] and (ask["adv"] or ask["dis"]) else None
    )


def pools(ask: Ask) -> list[Pool]:
    if ask["panic"]:
        return [Pool(1, 20, TOTAL)]

    def merit(side: int) -> int:
        return verdict(side % 100, ask.n).grade * 100 - side % 100

    pool = edged(1, 100, ask["adv"] - ask["dis"], PERCENTILE)
    return [pool._replace(sums={"dice": lambda side: side % 100}, rank=merit)]


def judge(ask: Ask, t: Tally) -> Outcome:
    if ask["panic"]:
        return STEADY if t["dice"] > ask.n else PANICKED
    return verdict(t["dice"], ask.n)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], vs=ask.n, sign=">" if ask["panic"] else "<")


def steps(roll: Roll) -> Iterator[Step]:
    if roll.outcome is CRITICAL_FAILURE:
        yield Step("panic", _("Panic Check"), then={"panic": 1}, asks=_("How much Stress?"))


SYSTEM = System(
    "mothership",
    "Mothership, first edition",
    "mothership 35+10 adv",
    TARGET,
    (ADV, DIS, flag("panic")),
    outcomes=(CRITICAL_SUCCESS, SUCCESS, STEADY, FAILURE, CRITICAL_FAILURE, PANICKED),
    total=dice,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    settle=settle,
    flags=(
        Flag(
            "stress",
            _("Gain 1 Stress"),
            lambda ask, t: judge(ask, t) in (FAILURE, CRITICAL_FAILURE),
        ),
    ),
    spellings=(Alias(r"\[ ?\+ ?\]", "adv"), Alias(r"\[ ?- ?\]", "dis")),
    aliases=(
        maiden(
            "+ms45",
            r"([-+]?)ms([0-9]*)",
            lambda found: (
                f"mothership {found[2] or 50} " + {"+": "adv", "-": "dis", "": ""}[found[1]]
            ),
        ),
    ),
    credit="Mothership is the property of Tuesday Knight Games.",
    notes=("`mothership panic 5` is a Panic Check at 5 Stress.",),
)
