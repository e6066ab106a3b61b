"""Cyberpunk Red: a d10 that adds another on 10 and loses another on 1."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    MODIFIER,
    ROLLED,
    SUCCESS,
    TOTAL,
    VS,
    added,
    against,
    bcdice,
    margin,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Initiative, Outcome
from rules.systems.system import System


def pools(ask: Ask) -> list[Pool]:
    return [
        Pool(1, 10, TOTAL, chains={"first": lambda chain: chain[0]}, explode=(1, 10), once=True)
    ]


def second(t: Tally) -> int:
    return (t["dice"] - t["first"]) * (-1 if t["first"] == 1 else 1)


def total(ask: Ask, t: Tally) -> int:
    return t["first"] + second(t) + ask.n


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(total(ask, t) - 1, ask.vs)  # a tie fails


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["first"], second(t), ask.n, vs=ask.vs, sign=">")
    yield margin(total(ask, t), ask.vs)


SYSTEM = System(
    "cpr",
    "Cyberpunk Red",
    "cpr +12 vs 15",
    MODIFIER,
    (VS,),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    flags=(
        Flag("critical-success", _("Critical success"), lambda ask, t: t["first"] == 10),
        Flag("critical-failure", _("Critical failure"), lambda ask, t: t["first"] == 1),
    ),
    aliases=(bcdice("CP10+2>15", "cp([0-9]*(?:[-+][0-9]+)*)(?:>([0-9]+))?", "cpr {1}[ vs {2}]"),),
    initiative=Initiative("1d10+{}", "ref"),
    credit="Our Cyberpunk Red roll is unofficial content provided under the Homebrew Content "
    "Policy of R. Talsorian Games and is not approved or endorsed by RTG. This content "
    "references materials that are the property of R. Talsorian Games and its licensees.",
)
