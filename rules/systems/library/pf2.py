"""Pathfinder, second edition: four degrees of success."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    MODIFIER,
    ROLLED,
    SUCCESS,
    VS,
    added,
    edged,
    flag,
    margin,
    natural,
    plus_main,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Initiative, Outcome, Step
from rules.systems.system import Roll, System

DEGREES = (CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS)


def degree(face: int, total: int, target: int) -> Outcome:
    """`face` is the d20 that was kept, and `total` includes it."""
    step = (total > target - 10) + (total >= target) + (total >= target + 10)
    return DEGREES[max(0, min(3, step + (face == 20) - (face == 1)))]


def pools(ask: Ask) -> list[Pool]:
    return [edged(1, 20, ask["fortune"] - ask["misfortune"])]


def judge(ask: Ask, t: Tally) -> Outcome:
    return ROLLED if ask.vs is None else degree(t["dice"], plus_main(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, vs=ask.vs)
    yield margin(plus_main(ask, t), ask.vs)
    yield natural(t["dice"])


def steps(roll: Roll) -> Iterator[Step]:
    fated = roll.step or roll.ask["fortune"] or roll.ask["misfortune"]
    if not fated and roll.outcome is not CRITICAL_SUCCESS and roll.firsts() != [20]:
        yield Step("hero", _("Hero Point"), "hero points", roll.request.pools)


SYSTEM = System(
    "pf2",
    "Pathfinder, second edition",
    "pf2 +7 vs 20",
    MODIFIER,
    (flag("fortune", "adv", "advantage"), flag("misfortune", "dis", "disadvantage"), VS),
    outcomes=(CRITICAL_SUCCESS, SUCCESS, ROLLED, FAILURE, CRITICAL_FAILURE),
    total=plus_main,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    also=("pf2e",),
    initiative=Initiative("1d20+{}", "perception"),
    credit="Pathfinder is a trademark of Paizo Inc.",
)
