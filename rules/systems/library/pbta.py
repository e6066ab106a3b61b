"""Powered by the Apocalypse: 2d6, with 7 to 9 a partial success."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import ADV, DIS, MODIFIER, PARTIAL, SUCCESS, added, edged
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Grade, Outcome, Step
from rules.systems.system import Roll, System

MISS = Outcome("failure", _("Miss"), Grade.BAD)


def pools(ask: Ask) -> list[Pool]:
    return [edged(2, 6, ask["adv"] - ask["dis"])]


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + ask.n + ask["help"]


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled = total(ask, t)
    return SUCCESS if rolled >= 10 else PARTIAL if rolled >= 7 else MISS


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, ask["help"])


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step and roll.total in (6, 9, 11):
        yield Step("help", _("Help: +1"), changes={"help": 1})


SYSTEM = System(
    "pbta",
    "Powered by the Apocalypse",
    "pbta +1",
    MODIFIER,
    (ADV, DIS),
    outcomes=(SUCCESS, PARTIAL, MISS),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    flags=(Flag("advanced", _("12 or more"), lambda ask, t: total(ask, t) >= 12),),
    credit="Powered by the Apocalypse is Meguey and Vincent Baker's phrase.",
    notes=(
        "Help is offered when its +1 would change the result.",
        "Unconfirmed: 12 or more matters to advanced moves. Games differ.",
    ),
)
