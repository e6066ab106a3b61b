"""Savage Worlds, Adventure Edition: a trait die and a wild die, both of which ace."""

from collections.abc import Iterator
from math import inf

from rules.message import Text, _, ngettext
from rules.systems.common import (
    CRITICAL_FAILURE,
    FAILURE,
    SUCCESS,
    added,
    against,
    flag,
    maiden,
    number,
    versus,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

TRAIT, WILD = Kind("trait", _("Trait")), Kind("wild", _("Wild"))


def settle(ask: Ask) -> Text | None:
    return _("The dice are d4, d6, d8, d10 and d12.") if ask.n % 2 or ask["wild"] % 2 else None


def pools(ask: Ask) -> list[Pool]:
    dice = [(TRAIT, ask.n)] if ask["extra"] else [(TRAIT, ask.n), (WILD, ask["wild"])]
    enough = max(2, ask["vs"] + 4 - ask.mod)
    return [
        Pool(1, sides, {kind.id: int}, kind, explode=(sides,), enough=enough)
        for kind, sides in dice
    ]


def total(ask: Ask, t: Tally) -> int:
    return max(t["trait"], t["wild"]) + ask.mod


def judge(ask: Ask, t: Tally) -> Outcome:
    return CRITICAL_FAILURE if t["trait"] == t["wild"] == 1 else against(total(ask, t), ask.vs)


def raises(ask: Ask, t: Tally) -> int:
    return (total(ask, t) - ask["vs"]) // 4 if judge(ask, t) is SUCCESS else 0


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(total(ask, t) - ask.mod, ask.mod, vs=ask.vs)
    yield ngettext("{count} raise", "{count} raises", raises(ask, t)) if raises(ask, t) > 1 else ""


def unused(roll: Roll) -> Iterator[tuple[str, int]]:
    yield ("trait" if roll.tally["trait"] < roll.tally["wild"] else "wild"), 0


def merit(ask: Ask, t: Tally) -> float:
    """A critical failure stands, even on a reroll."""
    return inf if judge(ask, t) is CRITICAL_FAILURE else total(ask, t)


def steps(roll: Roll) -> Iterator[Step]:
    if roll.outcome is not CRITICAL_FAILURE:
        yield Step("benny", _("Benny"), "bennies", roll.request.pools, merit=merit)


SYSTEM = System(
    "savage",
    "Savage Worlds, Adventure Edition",
    "savage d8 +1",
    Main("dX [±M]", 4, 12, "apart", form="d{}"),
    (
        number("wild", 4, 12, default=6)._replace(group="wild"),
        flag("extra", group="wild"),
        versus("tn", default=4, low=1, high=99),
    ),
    outcomes=(SUCCESS, FAILURE, CRITICAL_FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    unused=unused,
    settle=settle,
    flags=(Flag("raise", _("Raise"), raises),),
    also=("swade",),
    spellings=(Alias("(wild ?)?1?d([0-9]+)", "{1} {2}"), Alias("^unskilled", "4 -2")),
    aliases=(maiden("sw8", "sw(4|6|8|10|12)", "savage {1}"),),
    initiative=Initiative("", cards=True),
    credit="Savage Worlds is a trademark of Pinnacle Entertainment Group.",
    notes=(
        "An extra never fails critically here; the GM may check a lone 1.",
        "Unconfirmed: a critical failure on a Benny's reroll stands.",
    ),
)
