"""Blades in the Dark: the highest d6, for an action or a resistance roll."""

from collections.abc import Iterator

from rules.message import Text, _, bold
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    PARTIAL,
    SUCCESS,
    TOTAL,
    dice,
    edged,
    flag,
    maiden,
    shows,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Main, Outcome, Step
from rules.systems.system import Roll, System

STRESS = tuple(
    Outcome(
        f"stress-{cost}",
        _("Take {cost} stress", cost=cost),
        Grade.GOOD if cost == 0 else Grade.MIXED if cost < 3 else Grade.BAD,
    )
    for cost in range(6)
)


def pools(ask: Ask) -> list[Pool]:
    if ask.n == 0:
        return [edged(1, 6, -1)]
    return [Pool(ask.n, 6, {"sixes": shows(6)}, peaks=TOTAL)]


def judge(ask: Ask, t: Tally) -> Outcome:
    if t["sixes"] > 1:
        return CRITICAL
    if ask["resist"]:
        return STRESS[min(6 - t["dice"], 5)]
    return SUCCESS if t["dice"] == 6 else PARTIAL if t["dice"] >= 4 else FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield (
        _("Highest: {face}", face=bold(t["dice"]))
        if ask.n
        else _("Lowest: {face}", face=bold(t["dice"]))
    )
    if ask["resist"] and t["sixes"] > 1:
        yield _("Clear 1 stress")


def steps(roll: Roll) -> Iterator[Step]:
    if roll.outcome in (PARTIAL, FAILURE):
        yield Step(
            "resist", _("Resist"), then={"resist": 1}, asks=_("How many dice has the attribute?")
        )


SYSTEM = System(
    "blades",
    "Blades in the Dark, and Forged in the Dark",
    "blades 3",
    Main("DICE", 0, 20, floor=True),
    (flag("resist", "resistance"),),
    outcomes=(CRITICAL, SUCCESS, PARTIAL, FAILURE, *STRESS),
    total=dice,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    also=("fitd",),
    spellings=(Alias("([-+]?) ?([0-9]+)d", "{1}{2}"),),
    aliases=(maiden("fitd3", "fitd([0-9]+)", "blades {1}"),),
    credit="This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), "
    "product of One Seven Design, developed and authored by John Harper, and licensed for our use "
    "under the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/).",
)
