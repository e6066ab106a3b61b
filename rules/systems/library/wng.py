"""Wrath & Glory: icons on d6s, and the Wrath die."""

from collections.abc import Callable, Iterator

from rules.message import Text, _, bold, dotted, ngettext
from rules.systems.common import (
    FAILURE,
    POOL,
    ROLLED,
    SUCCESS,
    against,
    hits,
    maiden,
    number,
    shows,
    versus,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Flag, Outcome, Step
from rules.systems.system import Roll, System

WRATH = Kind("wrath", _("Wrath"))
SCORES: dict[str, Callable[[int], int]] = {
    "hits": lambda face: (face >= 4) + (face == 6),
    "sixes": shows(6),
}


def settle(ask: Ask) -> Text | None:
    return _("Wrath dice are part of the pool.") if ask["wrath"] > ask.n else None


def pools(ask: Ask) -> list[Pool]:
    return [
        Pool(ask["wrath"], 6, SCORES, WRATH, peaks={"one": shows(1), "glory": shows(6)}),
        Pool(ask.n - ask["wrath"], 6, SCORES),
    ]


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(t["hits"], ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    icons = bold(ngettext("{count} icon", "{count} icons", t["hits"]))
    yield icons if ask.vs is None else dotted(icons, _("needs {target}", target=ask.vs))
    if ask.vs is not None and (shifts := min(t["sixes"], (t["hits"] - ask.vs) // 2)) > 0:
        yield ngettext("{count} shift", "{count} shifts", shifts)


def steps(roll: Roll) -> Iterator[Step]:
    misses = roll.rerolling(lambda pool, face: face < 4 and (face > 1 or pool.kind is not WRATH))
    if misses and not roll.step:
        yield Step("wrath", _("Wrath: reroll failures"), "wrath", misses)


SYSTEM = System(
    "wng",
    "Wrath & Glory",
    "wng 6 vs 3",
    POOL,
    (number("wrath", 0, 30, "w", default=1), versus("dn", low=0, high=99)),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    total=hits,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    settle=settle,
    flags=(
        Flag("complication", _("Complication"), lambda ask, t: t["one"]),
        Flag("glory", _("Glory"), lambda ask, t: t["glory"]),
    ),
    spellings=(
        maiden(
            "wng 4d6 !soak",
            "([0-9]+)d6 ?! ?(?:soak|exempt|dmg)",
            "{1}d6",
            _("That is a plain sum."),
        ),
        maiden("wng w2 dn3 5d6", "([0-9]+)d6", "{1}"),
    ),
    credit="Wrath & Glory is a trademark of Games Workshop.",
)
