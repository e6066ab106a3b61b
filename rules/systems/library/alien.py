"""Alien, first edition: 6s on base and stress dice, and the panic roll."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    NEEDED,
    SUCCESS,
    TOTAL,
    added,
    against,
    flag,
    maiden,
    number,
    plus_main,
    shows,
    successes,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Flag, Grade, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

BASE, STRESS = Kind("base", _("Base")), Kind("stress", _("Stress"))
STEADY = Outcome("steady", _("Steady"), Grade.GOOD)
PANICKED = Outcome("panicked", _("Panic"), Grade.DISASTER)


def settle(ask: Ask) -> Text | None:
    if ask["panic"]:
        more = ask["stress"] or ask["push"] or ask["vs"] > 1
        return _("A panic roll takes only the stress level.") if more else None
    return None if ask.n else _("There are no dice to roll.")


def pools(ask: Ask) -> list[Pool]:
    if ask["panic"]:
        return [Pool(1, 6, TOTAL)]
    six, rest = {"hits": shows(6)}, range(1, 6)
    return [
        Pool(ask.n, 6, six, BASE, push=rest),
        Pool(ask["stress"], 6, six, STRESS, peaks={"panic": shows(1)}, push=rest, joining=1),
    ]


def total(ask: Ask, t: Tally) -> int:
    return plus_main(ask, t) if ask["panic"] else t["hits"]


def judge(ask: Ask, t: Tally) -> Outcome:
    if ask["panic"]:
        return STEADY if total(ask, t) <= 6 else PANICKED
    return against(t["hits"], ask.vs)


def pushes(ask: Ask, t: Tally) -> bool:
    return not t["panic"] and judge(ask, t) is FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    if ask["panic"]:
        yield added(t["dice"], ask.n, vs=6, sign="≤")
        yield _("The action is lost") if total(ask, t) >= 10 else ""
    else:
        yield successes(t["hits"], ask.vs)
        yield _("Stress rises by 1") if ask["pushed"] else ""


def steps(roll: Roll) -> Iterator[Step]:
    if roll.tally["panic"]:
        yield Step("panic", _("Panic roll"), then={"panic": 1, "n": len(roll.firsts("stress"))})
    elif not roll.step and not roll.ask["panic"]:
        yield Step("push", _("Push"), pools=roll.pushed(), changes={"pushed": 1})


SYSTEM = System(
    "alien",
    "Alien, first edition",
    "alien 4 stress 2",
    Main("BASE", 0, 30),
    (number("stress", 0, 20), flag("push"), flag("panic"), NEEDED),
    outcomes=(SUCCESS, STEADY, FAILURE, PANICKED),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    pushes=pushes,
    settle=settle,
    flags=(Flag("panic", _("Roll for panic"), lambda ask, t: t["panic"]),),
    aliases=(
        maiden(
            "alien4s2p",
            "alien([0-9]+)s([0-9]+)p",
            lambda found: f"alien {found[1]} stress {int(found[2]) + 1}",
        ),
        maiden("alien4s2", "alien([0-9]+)(?:s([0-9]+))?", "alien {1}[ stress {2}]"),
    ),
    carried=("stress",),
    initiative=Initiative("1d10", lowest_first=True),
    credit="Alien is a trademark of 20th Century Studios.",
    notes=(
        "`alien panic 3` is a panic roll at stress 3.",
        "Unconfirmed: a push rerolls base dice that show 1.",
    ),
)
