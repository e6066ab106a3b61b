"""Vampire: The Masquerade, fifth edition: d10s, some of them hunger dice."""

from collections.abc import Iterator
from re import Match

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    NEEDED,
    POOL,
    SUCCESS,
    bcdice,
    flag,
    maiden,
    margin,
    number,
    reaches,
    shows,
    successes,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Outcome, Step
from rules.systems.system import Roll, System

HUNGER = Kind("hunger", _("Hunger"))
MESSY = Outcome("messy-critical", _("Messy critical"), Grade.MIXED)
TOTAL_FAILURE = Outcome("total-failure", _("Total failure"), Grade.BAD)
BESTIAL = Outcome("bestial-failure", _("Bestial failure"), Grade.DISASTER)
SCORES = {"hits": reaches(6), "tens": shows(10)}


def settle(ask: Ask) -> Text | None:
    if ask["rouse"]:
        return (
            _("A Rouse check has no hunger dice or difficulty.")
            if ask["hunger"] or ask["vs"] > 1
            else None
        )
    return _("`reroll` is for a Rouse check.") if ask["reroll"] else None


def pools(ask: Ask) -> list[Pool]:
    if ask["rouse"]:
        return [Pool(1 + ask["reroll"], 10, {"hits": reaches(6)}, keep=ask["reroll"])]
    hunger = min(ask["hunger"], ask.n)
    return [
        Pool(ask.n - hunger, 10, SCORES),
        Pool(hunger, 10, SCORES, HUNGER, peaks={"messy": shows(10), "bestial": shows(1)}),
    ]


def total(ask: Ask, t: Tally) -> int:
    return t["hits"] + t["tens"] // 2 * 2


def judge(ask: Ask, t: Tally) -> Outcome:
    if total(ask, t) >= ask["vs"]:
        return SUCCESS if t["tens"] < 2 else MESSY if t["messy"] else CRITICAL
    return BESTIAL if t["bestial"] else FAILURE if t["hits"] or ask["rouse"] else TOTAL_FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(total(ask, t), ask.vs)
    if not ask["rouse"]:
        yield margin(total(ask, t), ask.vs)
    elif not t["hits"]:
        yield _("Hunger rises by 1")


def steps(roll: Roll) -> Iterator[Step]:
    if roll.step or roll.ask["rouse"]:
        return
    faces = list(enumerate(roll.firsts()))
    if failed := [("plain", at) for at, face in faces if face < 6][:3]:
        yield Step("willpower", _("Willpower: reroll failures"), "willpower", roll.held(failed))
    if roll.outcome is MESSY and (tens := [("plain", at) for at, face in faces if face == 10][:3]):
        yield Step("tens", _("Willpower: reroll 10s"), "willpower", roll.held(tens))


def _from_bcdice(found: Match[str]) -> str:
    hunger = int(found[3] or found[5] or 0)
    pool = int(found[2]) if found[2] else int(found[4]) + hunger
    return f"v5 {pool} hunger {hunger} vs {int(found[1] or 0) or 1}"


SYSTEM = System(
    "v5",
    "Vampire: The Masquerade, fifth edition",
    "v5 6 hunger 2 vs 3",
    POOL._replace(unless=("rouse",)),
    (number("hunger", 0, 5), flag("rouse"), flag("reroll"), NEEDED),
    outcomes=(CRITICAL, MESSY, SUCCESS, FAILURE, TOTAL_FAILURE, BESTIAL),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    settle=settle,
    also=("vtm",),
    carried=("hunger",),
    aliases=(
        maiden("vtm7h2", "vtm([0-9]+)h([0-9]+)", "v5 {1} hunger {2}"),
        bcdice(
            "2VMF6+3",
            r"([0-9]*)vm(?:i([0-9]+)(?:h([0-9]+))?|f([0-9]+)(?:\+([0-9]+))?)",
            _from_bcdice,
        ),
    ),
    credit="Vampire: The Masquerade is a trademark of Paradox Interactive AB.",
)
