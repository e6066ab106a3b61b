"""Exalted, third edition: d10s of 7 or more, where 10s count twice."""

from collections.abc import Iterator

from rules.message import Text, _, ngettext
from rules.systems.common import (
    BOTCH,
    FAILURE,
    NEEDED,
    SUCCESS,
    against,
    flag,
    hits,
    maiden,
    number,
    shows,
    successes,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Initiative, Main, Outcome
from rules.systems.system import System


def settle(ask: Ask) -> Text | None:
    return _("A face must succeed to count double.") if ask["double"] < ask["target"] else None


def pools(ask: Ask) -> list[Pool]:
    target, double = ask["target"], 11 if ask["nodoubles"] else ask["double"]
    return [
        Pool(
            ask.n,
            10,
            {"hits": lambda face: (face >= target) + (face >= double)},
            peaks={"one": shows(1)},
        )
    ]


def total(ask: Ask, t: Tally) -> int:
    return hits(ask, t) + ask["willpower"]


def judge(ask: Ask, t: Tally) -> Outcome:
    return BOTCH if t["one"] and not total(ask, t) else against(total(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(total(ask, t), ask.vs)
    if (spare := total(ask, t) - ask["vs"]) > 0:
        yield ngettext("{count} threshold success", "{count} threshold successes", spare)


SYSTEM = System(
    "exalted",
    "Exalted, third edition",
    "exalted 8 vs 3",
    Main("POOL", 1, 60),
    (
        number("double", 2, 10, default=10)._replace(group="double"),
        flag("nodoubles", group="double"),
        number("target", 2, 10, default=7),
        flag("willpower", "wp"),
        number("auto", 0, 99),
        NEEDED,
    ),
    outcomes=(SUCCESS, FAILURE, BOTCH),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    settle=settle,
    aliases=(
        maiden("ex3 8", "ex3 ([0-9]+)", "exalted {1}", _("`ex3` is three dice, not the edition.")),
        maiden(
            "ex5t8d9",
            "ex([0-9]+)(?:t([0-9]+))?(?:ds?([0-9]+))?",
            "exalted {1}[ target {2}][ double {3}]",
        ),
        maiden("ex5d9t8", "ex([0-9]+)ds?([0-9]+)t([0-9]+)", "exalted {1} double {2} target {3}"),
    ),
    most_dice=60,
    initiative=Initiative("{}d10t7ds10+3", "join battle"),
    credit="Exalted is a trademark of Paradox Interactive AB.",
    notes=("Unconfirmed: `willpower` adds one automatic success.",),
)
