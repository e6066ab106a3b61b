"""Fate: four Fate dice, shifts and the ladder."""

from collections.abc import Iterator

from rules.message import Text, _, signed
from rules.systems.common import FAILURE, MODIFIER, ROLLED, SUCCESS, VS, added
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System

FATE = Kind("fate", reads=("−", "0", "+"))
STYLE = Outcome("success-with-style", _("Success with style"), Grade.GREAT)
TIE = Outcome("tie", _("Tie"), Grade.MIXED)
LADDER = dict(
    enumerate(
        (
            _("Terrible"),
            _("Poor"),
            _("Mediocre"),
            _("Average"),
            _("Fair"),
            _("Good"),
            _("Great"),
            _("Superb"),
            _("Fantastic"),
            _("Epic"),
            _("Legendary"),
        ),
        -2,
    )
)


def pools(ask: Ask) -> list[Pool]:
    return [Pool(4, 3, {"dice": lambda side: side - 2}, FATE)]


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + ask.n + ask["invoked"]


def judge(ask: Ask, t: Tally) -> Outcome:
    if ask.vs is None:
        return ROLLED
    shifts = total(ask, t) - ask.vs
    return STYLE if shifts >= 3 else SUCCESS if shifts > 0 else TIE if shifts == 0 else FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, ask["invoked"], vs=ask.vs, sign=">")
    yield LADDER.get(total(ask, t), "")
    if ask.vs is not None:
        yield _("Shifts {shifts}", shifts=signed(total(ask, t) - ask.vs))


def steps(roll: Roll) -> Iterator[Step]:
    yield Step(
        "invoke", _("Invoke: +2"), "fate points", changes={"invoked": roll.ask["invoked"] + 2}
    )
    yield Step("reroll", _("Invoke: reroll"), "fate points", roll.request.pools)


SYSTEM = System(
    "fate",
    "Fate Core, Accelerated and Condensed",
    "fate +2 vs 2",
    MODIFIER,
    (VS,),
    outcomes=(STYLE, SUCCESS, TIE, ROLLED, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    initiative=Initiative("{}", "notice"),
    credit="This work is based on Fate Core System and Fate Accelerated Edition (found at "
    "http://www.faterpg.com/), products of Evil Hat Productions, LLC, developed, authored, and "
    "edited by Leonard Balsera, Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, Clark "
    "Valentine, Amanda Valentine, Fred Hicks, and Rob Donoghue, and licensed for our use under the "
    "Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).",
)
