"""Daggerheart: a Hope die and a Fear die."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    MODIFIER,
    ROLLED,
    SUCCESS,
    VS,
    added,
    against,
    count,
    flag,
    plus_main,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Outcome
from rules.systems.system import System

HOPE = {
    SUCCESS: Outcome("success-hope", _("Success with Hope"), Grade.GOOD),
    ROLLED: Outcome("hope", _("With Hope"), Grade.NONE),
    FAILURE: Outcome("failure-hope", _("Failure with Hope"), Grade.BAD),
}
FEAR = {
    SUCCESS: Outcome("success-fear", _("Success with Fear"), Grade.MIXED),
    ROLLED: Outcome("fear", _("With Fear"), Grade.NONE),
    FAILURE: Outcome("failure-fear", _("Failure with Fear"), Grade.DISASTER),
}


def pools(ask: Ask) -> list[Pool]:
    edge = ask["adv"] - ask["dis"]
    kind = (
        Kind("advantage", _("Advantage")) if edge > 0 else Kind("disadvantage", _("Disadvantage"))
    )
    return [
        Pool(1, 12, {"dice": int, "lead": int}, Kind("hope", _("Hope"))),
        Pool(1, 12, {"dice": int, "lead": int.__neg__}, Kind("fear", _("Fear"))),
        Pool(abs(edge), 6, {"dice": int if edge > 0 else int.__neg__}, kind, keep=abs(edge) > 1),
    ]


def judge(ask: Ask, t: Tally) -> Outcome:
    if t["lead"] == 0:
        return CRITICAL
    plain = against(plus_main(ask, t), ask.vs)
    return plain if ask["reaction"] else (HOPE if t["lead"] > 0 else FEAR)[plain]


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, vs=ask.vs)
    if not ask["reaction"]:
        yield _("Gain a Hope") if t["lead"] >= 0 else _("The GM gains a Fear")
        yield "" if t["lead"] else _("Clear a Stress")


SYSTEM = System(
    "daggerheart",
    "Daggerheart",
    "daggerheart +2 vs 14",
    MODIFIER,
    (count("adv", "advantage"), count("dis", "disadvantage"), flag("reaction"), VS),
    outcomes=(CRITICAL, *(one for plain in HOPE for one in (HOPE[plain], plain, FEAR[plain]))),
    total=plus_main,
    pools=pools,
    judge=judge,
    tell=tell,
    also=("dheart",),
    credit="Daggerheart is a trademark of Critical Role.",
    notes=("Of several advantage or disadvantage dice, only the highest counts.",),
)
