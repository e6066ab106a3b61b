"""The D6 System: a sum of d6s, one of them wild."""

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
    maiden,
    plus_mod,
    versus,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

WILD, POINT = Kind("wild", _("Wild")), Kind("point", _("Character Point"))


def _exploding(ask: Ask, kind: Kind) -> Pool:
    return Pool(1, 6, TOTAL, kind, explode=(6,), enough=ask["vs"] - ask.mod + 7)


def pools(ask: Ask) -> list[Pool]:
    return [
        _exploding(ask, WILD)._replace(chains={"one": lambda chain: chain[0] == 1}),
        Pool(ask.n - 1, 6, TOTAL, peaks={"top": int}),
    ]


def lost(t: Tally) -> int:
    """What a wild 1 takes away, if the GM has it cancel."""
    return 1 + t["top"] if t["one"] else 0


def total(ask: Ask, t: Tally) -> int:
    return plus_mod(ask, t) - (lost(t) if ask["cancel"] else 0)


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(total(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], -lost(t) if ask["cancel"] else 0, ask.mod, vs=ask.vs)
    if t["one"] and ask["cancel"]:
        yield _("With a complication instead: {total}", total=plus_mod(ask, t))
    elif t["one"]:
        yield _("If the 1 cancels instead: {total}", total=plus_mod(ask, t) - lost(t))


def unused(roll: Roll) -> Iterator[tuple[str, int]]:
    if roll.ask["cancel"] and roll.tally["one"]:
        yield "wild", 0
        if others := roll.firsts():
            yield "plain", others.index(max(others))


def steps(roll: Roll) -> Iterator[Step]:
    if roll.outcome is not SUCCESS:
        yield Step(
            "point",
            _("Character Point"),
            "character points",
            [*roll.held(), _exploding(roll.ask, POINT)],
        )


SYSTEM = System(
    "weg",
    "The D6 System (West End Games, OpenD6)",
    "weg 4d+2 vs 15",
    Main("ND [±M]", 1, 30, "apart", form="{}d"),
    (flag("cancel"), versus(low=0, high=200)),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    unused=unused,
    flags=(Flag("complication", _("Complication"), lambda ask, t: not ask["cancel"] and t["one"]),),
    also=("opend6",),
    spellings=(Alias("([0-9]+) ?d6?", "{1}"),),
    aliases=(maiden("d6s4", "d6s([0-9]+)", lambda found: f"weg {int(found[1]) + 1}"),),
    initiative=Initiative("{}d6", "perception"),
    credit="The D6 System was published by West End Games.",
    notes=("The GM says how many Character Points a roll may take.",),
)
