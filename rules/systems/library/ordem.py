"""Ordem Paranormal, first edition: the highest of several d20s."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    ROLLED,
    SUCCESS,
    TOTAL,
    added,
    against,
    flag,
    natural,
    number,
    plus_mod,
    versus,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Initiative, Main, Outcome
from rules.systems.system import System


def pools(ask: Ask) -> list[Pool]:
    return [Pool(ask.n or 2, 20, TOTAL, keep=-1 if ask["pior"] or not ask.n else 1)]


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(plus_mod(ask, t), ask.vs)


def critical(ask: Ask, t: Tally) -> bool:
    return t["dice"] >= ask["margem"] and judge(ask, t) is not FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.mod, vs=ask.vs)
    yield natural(20) if t["dice"] == 20 and judge(ask, t) is FAILURE else ""


SYSTEM = System(
    "ordem",
    "Ordem Paranormal, first edition",
    "ordem 3 +5 vs 20",
    Main("DICE [±M]", 0, 30, "apart"),
    (flag("pior", "worst"), number("margem", 2, 20, "crit", default=20), versus("dt")),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    total=plus_mod,
    pools=pools,
    judge=judge,
    tell=tell,
    flags=(Flag("critical", _("Critical"), critical),),
    initiative=Initiative("1d20+{}", "iniciativa"),
    credit="Ordem Paranormal is its publisher's trademark.",
    notes=(
        "Unconfirmed: penalties past zero dice keep the lowest of more dice, which is `pior`.",
        "A natural 20 that falls short fails here, and is marked: the book may let it succeed.",
    ),
)
