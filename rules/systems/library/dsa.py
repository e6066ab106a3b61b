"""Das Schwarze Auge 5: three d20s against three attributes, paid for with skill points."""

from collections.abc import Iterator

from rules.message import Text, _, spaced
from rules.systems.common import (
    BOTCH,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    added,
    against,
    number,
    shows,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

ATTRIBUTES = ("n", "second", "third")


def settle(ask: Ask) -> Text | None:
    low = min(ask[key] for key in ATTRIBUTES) + ask.mod < 1
    return _("That leaves an attribute below 1, so the check cannot be tried.") if low else None


def _die(key: str, attribute: int) -> Pool:
    kind = Kind("first" if key == "n" else key, spaced("≤", attribute, "→"))
    return Pool(
        1,
        20,
        {"cost": lambda face: max(0, face - attribute), "ones": shows(1), "twenties": shows(20)},
        kind,
    )


def pools(ask: Ask) -> list[Pool]:
    return [_die(key, ask[key] + ask.mod) for key in ATTRIBUTES]


def total(ask: Ask, t: Tally) -> int:
    return ask["fw"] - t["cost"]


def judge(ask: Ask, t: Tally) -> Outcome:
    return (
        CRITICAL_SUCCESS
        if t["ones"] > 1
        else BOTCH
        if t["twenties"] > 1
        else against(total(ask, t), 0)
    )


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield _("Points left: {points}", points=added(ask["fw"], -t["cost"]))
    if judge(ask, t).grade > Grade.NONE:
        yield _("Quality level {level}", level=max(1, min(6, (total(ask, t) + 2) // 3)))
    yield _("Spectacular") if 3 in (t["ones"], t["twenties"]) else ""


def steps(roll: Roll) -> Iterator[Step]:
    costly = roll.rerolling(lambda pool, face: pool.sums["cost"](face) > 0)
    if costly and not roll.step and roll.outcome in (SUCCESS, FAILURE):
        yield Step("fate", _("Fate Point: reroll"), "fate points", costly)


SYSTEM = System(
    "dsa",
    "Das Schwarze Auge 5 (The Dark Eye)",
    "dsa 13 14 12 fw 7",
    Main("A B C [±M]", 1, 99, "apart", keys=ATTRIBUTES),
    (number("fw", 0, 99, "skill"),),
    outcomes=(CRITICAL_SUCCESS, SUCCESS, FAILURE, BOTCH),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    settle=settle,
    also=("tde",),
    spellings=(Alias("([0-9]+) ?/ ?([0-9]+) ?/ ?([0-9]+)", "{1} {2} {3}"),),
    sheet=None,
    initiative=Initiative("1d6+{}"),
    credit="Das Schwarze Auge and The Dark Eye are trademarks of Ulisses Spiele.",
    notes=("Unconfirmed: a Fate Point cannot reroll a botch.",),
)
